package org.overlapsave.internal.opencl.method;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.overlapsave.internal.plan.Plan;

/** Lists the ways to run a plan on an OpenCL device. */
public final class Methods {
  /** The first that can run a plan is the one to use. */
  private static final List<BiFunction<Plan, KernelSettings, Optional<ClMethod>>> ALL =
      List.of(SharedMethod::of, PlaneMethod::of, SplitMethod::of);

  private Methods() {}

  /** {@return the way to run a plan under these settings, if there is one} */
  public static Optional<ClMethod> of(Plan plan, KernelSettings settings) {
    for (BiFunction<Plan, KernelSettings, Optional<ClMethod>> each : ALL) {
      Optional<ClMethod> method = each.apply(plan, settings);
      if (method.isPresent()) {
        return method;
      }
    }
    return Optional.empty();
  }
}
