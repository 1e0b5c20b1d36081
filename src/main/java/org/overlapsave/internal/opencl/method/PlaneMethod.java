package org.overlapsave.internal.opencl.method;

import java.util.List;
import java.util.Optional;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.opencl.runtime.Build;
import org.overlapsave.internal.plan.Footprint;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.model.Method;

/** The {@code fft} method where a transform fits local memory: into the plane, and out of it. */
final class PlaneMethod extends TransformMethod {
  private PlaneMethod(Transform transform, KernelSettings settings) {
    super(transform, settings);
  }

  static Optional<ClMethod> of(Plan plan, KernelSettings settings) {
    return Transform.local(plan, Method.FFT, Role.FFT, settings)
        .map(transform -> new PlaneMethod(transform, settings));
  }

  @Override
  public double microseconds(Tile size) {
    CostModel.Bytes bytes = CostModel.Bytes.of(plan(), size);
    double arithmetic = model.overPlane(transform, transform.count(size), size.rows());
    double forward = arithmetic * CostModel.FORWARD / (size.rows() + CostModel.FORWARD);
    return model.dependentKernel(forward, bytes.signal() + bytes.spectra() + bytes.plane())
        + model.dependentKernel(arithmetic - forward, bytes.plane() + bytes.output());
  }

  @Override
  public Footprint footprint() {
    int lanes = transform.rows().lanes();
    return new Footprint(lanes, lanes * plan().spectrumBytes(), 0);
  }

  @Override
  List<Build> launched(boolean scaled) {
    Builds options = transform.options(scaled);
    return List.of(
        options.reading(transform.rowBuild("fft_multiply")),
        options.emitting(transform.rowBuild("fft_inverse")));
  }

  @Override
  public void launch(Workbench bench, ClSpectra spectra, Span span, Output output) {
    List<Build> builds = builds(span.scale().scaled());
    Layout layout = transform.rows();
    long transforms = transform.count(span.size());
    long products = Plan.ceilDiv(transforms, layout.lanes()) * layout.lanes() * span.filters();
    Memory plane = bench.scratch(products * plan().spectrumBytes());
    Arguments arguments = new Arguments(bench, transform, spectra, span);
    bench.deal(
        builds.get(0),
        model.planeGroups(layout, transforms, span.filters()),
        layout.groupSize(),
        Arguments.of(
            arguments.input(), spectra.roots(), spectra.spectra(), plane, arguments.span()));
    bench.deal(
        builds.get(1),
        model.planeGroups(layout, products, 1),
        layout.groupSize(),
        Arguments.of(plane, spectra.roots(), output, arguments.span()));
  }
}
