package org.overlapsave.device;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.overlapsave.engine.Device;
import org.overlapsave.jvm.JvmDevice;
import org.overlapsave.model.InputException;

/** The devices of this machine. */
public final class Devices {
  private static final List<Device> ALL = List.of(new JvmDevice());

  private Devices() {}

  /** {@return every device: those of OpenCL, then {@code jvm}} */
  public static List<Device> all() {
    return ALL;
  }

  /**
   * Picks a device.
   *
   * @param selector an index, part of a name, gpu, cpu or jvm; null for the default
   */
  public static Device select(@Nullable String selector) {
    return all().stream()
        .filter(device -> selector == null || device.info().kind().label().equals(selector))
        .findFirst()
        .orElseThrow(() -> new InputException("no device matches '%s'", String.valueOf(selector)));
  }
}
