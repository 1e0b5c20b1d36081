package org.overlapsave.internal.opencl;

import java.util.List;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.opencl.runtime.Build;
import org.overlapsave.internal.opencl.runtime.Commands;
import org.overlapsave.internal.plan.Plan;

/**
 * The {@code fft} method where a transform is too long for local memory: columns forward, rows
 * forward and back with the product between, columns back.
 */
final class SplitKernels extends Kernels {
  private final Route.Pass outer;
  private final List<Route.Pass> inner;
  private final Build first;
  private final Build rows;
  private final Emitter last;

  SplitKernels(Route route, CostModel model) {
    super(route, model);
    outer = route.columns().get(0);
    inner = route.columns().subList(1, route.columns().size());
    first = Builds.reading(outer.build("split_first", route.precision()), route.plan().job());
    rows = route.rowBuild("split_rows").with("PAIRED", false);
    last = Emitter.of(outer.build("split_last", route.precision()), route.plan());
  }

  @Override
  void launch(ClQueue queue, ClSpectra bank, Span span, Output output) {
    Plan plan = route.plan();
    Commands commands = queue.commands;
    long transforms = plan.transforms(span.count());
    int filters = span.filterCount();
    long values = transforms * plan.convLength();
    int rowCount = plan.convLength() / route.rows().length();
    // One buffer holds the plane, then the segments.
    Memory plane = queue.plane.atLeast(transforms * (filters + 1) * plan.spectrumBytes());
    long segments = values * filters;
    Memory roots = bank.roots();
    int[] struct = struct(span);

    Object gain = route.real(span.gain());
    outer.launch(
        commands,
        first,
        values,
        List.of(span.signal(), gain, struct, roots, outer.low(), plane, segments));
    for (Route.Pass pass : inner) {
      pass.inPlace(commands, route.precision(), true, plane, segments, values, roots);
    }
    overPlane(
        queue,
        rows,
        transforms * rowCount,
        filters,
        List.of(plane, segments, struct, rowCount, roots, bank.spectra()));
    for (int i = inner.size() - 1; i >= 0; i--) {
      inner.get(i).inPlace(commands, route.precision(), false, plane, 0, values * filters, roots);
    }
    outer.launch(
        commands,
        last.to(output),
        values * filters,
        followedBy(output, plane, struct, roots, outer.low()));
  }
}
