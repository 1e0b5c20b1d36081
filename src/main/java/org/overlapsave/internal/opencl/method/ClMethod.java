package org.overlapsave.internal.opencl.method;

import java.util.List;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.opencl.runtime.Build;
import org.overlapsave.internal.plan.FilterRows;
import org.overlapsave.internal.plan.Footprint;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Tile;

/**
 * A way to run one plan on an OpenCL device. A class that implements it has a static method that
 * says whether it can run a plan, by returning an instance for it; {@link Methods} lists those.
 */
public interface ClMethod {
  Plan plan();

  /** {@return the expected time for a tile} */
  double microseconds(Tile size);

  Footprint footprint();

  /** {@return every kernel that it prepares and launches with, for ordinary or for scaled data} */
  List<Build> builds(boolean scaled);

  /** Puts filters on the device in the form that its kernels read, and waits. */
  ClSpectra prepare(Workbench bench, FilterRows filters);

  /** {@return the method that a screen wraps, which reads the same spectra; or else this one} */
  default ClMethod exact() {
    return this;
  }

  /** Queues the kernels for a span whose footprint fits the scratch memory. */
  void launch(Workbench bench, ClSpectra spectra, Span span, Output output);
}
