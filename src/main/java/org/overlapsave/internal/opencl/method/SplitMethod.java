package org.overlapsave.internal.opencl.method;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.opencl.runtime.Build;
import org.overlapsave.internal.opencl.runtime.Commands;
import org.overlapsave.internal.plan.Footprint;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.model.Method;
import org.overlapsave.model.Precision;

/**
 * The {@code fft} method where a transform is too long for local memory: columns forward, rows
 * forward and back with the product between, columns back.
 */
final class SplitMethod extends TransformMethod {
  private final ColumnPass outer;
  private final List<ColumnPass> inner;
  private final int rowCount;

  private SplitMethod(Transform transform, KernelSettings settings) {
    super(transform, settings);
    outer = transform.columns().get(0);
    inner = transform.columns().subList(1, transform.columns().size());
    rowCount = transform.plan().convLength() / transform.rows().length();
  }

  static Optional<ClMethod> of(Plan plan, KernelSettings settings) {
    return plan.method() == Method.FFT
        ? Transform.split(plan, settings).map(transform -> new SplitMethod(transform, settings))
        : Optional.empty();
  }

  @Override
  public double microseconds(Tile size) {
    CostModel.Bytes bytes = CostModel.Bytes.of(plan(), size);
    Layout layout = transform.rows();
    long rows = transform.count(size) * rowCount;
    double segments = bytes.segments();
    double plane = bytes.plane();
    double total =
        model.dependentKernel(
            model.overPlane(transform, rows, size.rows()), segments + bytes.spectra() + plane);
    double stage =
        1e-6 * layout.picoseconds() * rows * layout.length() / Build.log2(layout.length());
    for (ColumnPass pass : transform.columns()) {
      boolean ends = pass.equals(outer);
      total +=
          model.dependentKernel(stage * pass.bits(), segments + (ends ? bytes.signal() : segments))
              + model.dependentKernel(
                  stage * pass.bits() * size.rows(), plane + (ends ? bytes.output() : plane));
    }
    return total;
  }

  /** The segments lie beside the plane, as one more filter's products would. */
  @Override
  public Footprint footprint() {
    return new Footprint(1, plan().spectrumBytes(), 1);
  }

  @Override
  List<Build> launched(boolean scaled) {
    Builds options = transform.options(scaled);
    Precision precision = transform.precision();
    return Stream.concat(
            Stream.of(
                transform.firstPass(scaled),
                options.spanning(transform.rowBuild("split_rows")),
                options.emitting(options.onDevice(outer.build("split_last", precision)))),
            inner.stream().map(pass -> pass.inPlace(precision, false)))
        .toList();
  }

  @Override
  public void launch(Workbench bench, ClSpectra spectra, Span span, Output output) {
    List<Build> builds = builds(span.scale().scaled());
    Commands commands = bench.commands();
    long transforms = transform.count(span.size());
    int filters = span.filters();
    long values = transforms * plan().convLength();
    // One buffer holds the plane, then the segments.
    Memory plane = bench.scratch(transforms * (filters + 1) * plan().spectrumBytes());
    long segments = values * filters;
    Memory roots = spectra.roots();
    Arguments arguments = new Arguments(bench, transform, spectra, span);

    transform.forwardColumns(bench, arguments, roots, plane, segments, values);
    bench.deal(
        builds.get(1),
        model.planeGroups(transform.rows(), transforms * rowCount, filters),
        transform.rows().groupSize(),
        List.of(plane, segments, arguments.struct(), rowCount, roots, spectra.spectra()));
    transform.innerColumnsBack(bench, roots, plane, 0, segments);
    outer.launch(
        commands,
        builds.get(2),
        segments,
        Arguments.of(plane, roots, outer.low(), output, arguments.span()));
  }
}
