package org.overlapsave.internal.plan;

import java.util.Optional;
import org.overlapsave.model.DeviceInfo;

/** What planning needs to know of a device. */
public interface Capabilities {
  DeviceInfo info();

  /** {@return why the device cannot run a plan that is valid in itself, if it cannot} */
  Optional<String> obstacle(Plan plan);

  /** {@return the expected milliseconds for a tile} */
  double cost(Plan plan, Tile size);

  Footprint footprint(Plan plan);

  /** {@return whether a screen can be faster on it than the exact kernels} */
  default boolean screens() {
    return false;
  }
}
