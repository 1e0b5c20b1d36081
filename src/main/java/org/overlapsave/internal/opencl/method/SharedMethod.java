package org.overlapsave.internal.opencl.method;

import java.util.List;
import java.util.Optional;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.opencl.runtime.Build;
import org.overlapsave.internal.plan.Footprint;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.model.Method;

/** The {@code shared} method: one kernel, whose transforms fit local memory. */
final class SharedMethod extends TransformMethod {
  private SharedMethod(Transform transform, KernelSettings settings) {
    super(transform, settings);
  }

  static Optional<ClMethod> of(Plan plan, KernelSettings settings) {
    return Transform.local(plan, Method.SHARED, Role.SHARED, settings)
        .map(transform -> new SharedMethod(transform, settings));
  }

  @Override
  public double microseconds(Tile size) {
    return model.oneKernel(transform, size, 1).microseconds();
  }

  @Override
  public Footprint footprint() {
    return new Footprint(transform.rows().lanes(), 0, 0);
  }

  @Override
  List<Build> launched(boolean scaled) {
    Builds options = transform.options(scaled);
    return List.of(options.emitting(options.reading(transform.rowBuild("shared_memory"))));
  }

  @Override
  public void launch(Workbench bench, ClSpectra spectra, Span span, Output output) {
    Arguments arguments = new Arguments(bench, transform, spectra, span);
    bench.deal(
        builds(span.scale().scaled()).get(0),
        model.oneKernel(transform, span.size(), 1).groups(),
        transform.rows().groupSize(),
        Arguments.of(
            arguments.input(), arguments.span(), spectra.roots(), spectra.spectra(), output));
  }
}
