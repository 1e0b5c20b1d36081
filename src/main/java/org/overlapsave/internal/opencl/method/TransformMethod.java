package org.overlapsave.internal.opencl.method;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.overlapsave.internal.opencl.runtime.Build;
import org.overlapsave.internal.plan.FilterRows;
import org.overlapsave.internal.plan.Plan;

/** What the built-in methods share: their filters are spectra, and their builds are made once. */
public abstract class TransformMethod implements ClMethod {
  final Transform transform;
  final CostModel model;

  private final Map<Boolean, List<Build>> builds = new ConcurrentHashMap<>(2);

  TransformMethod(Transform transform, KernelSettings settings) {
    this.transform = transform;
    this.model = new CostModel(settings);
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
    return builds.computeIfAbsent(
        scaled,
        key -> Stream.concat(launched(key).stream(), transform.preparing().stream()).toList());
  }

  @Override
  public final ClSpectra prepare(Workbench bench, FilterRows filters) {
    return ClSpectra.prepare(bench, this, filters, spectra -> transform.toSpectra(bench, spectra));
  }
}
