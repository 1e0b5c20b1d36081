package org.overlapsave.internal.opencl.method;

import java.util.List;
import java.util.stream.Stream;
import org.overlapsave.internal.opencl.runtime.Build;
import org.overlapsave.internal.plan.FilterRows;
import org.overlapsave.internal.plan.Plan;

/** What the built-in methods share: their filters are spectra, and their builds are made once. */
public abstract class TransformMethod implements ClMethod {
  final Transform transform;
  final CostModel model;

  private final BuildCache builds;

  TransformMethod(Transform transform, KernelSettings settings) {
    this.transform = transform;
    this.model = new CostModel(settings);
    this.builds =
        new BuildCache(
            scaled ->
                Stream.concat(launched(scaled).stream(), transform.preparing().stream()).toList());
  }

  /** {@return the kernels that it launches, in the order that it refers to them} */
  abstract List<Build> launched(boolean scaled);

  public final Transform transform() {
    return transform;
  }

  @Override
  public final Plan plan() {
    return transform.plan();
  }

  @Override
  public final List<Build> builds(boolean scaled) {
    return builds.get(scaled);
  }

  @Override
  public final ClSpectra prepare(Workbench bench, FilterRows filters) {
    return ClSpectra.prepare(bench, this, filters, spectra -> transform.toSpectra(bench, spectra));
  }
}
