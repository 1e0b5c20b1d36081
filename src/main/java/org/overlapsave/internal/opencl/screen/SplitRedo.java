package org.overlapsave.internal.opencl.screen;

import java.util.List;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.opencl.method.Arguments;
import org.overlapsave.internal.opencl.method.BuildCache;
import org.overlapsave.internal.opencl.method.Builds;
import org.overlapsave.internal.opencl.method.ClSpectra;
import org.overlapsave.internal.opencl.method.ColumnPass;
import org.overlapsave.internal.opencl.method.Layout;
import org.overlapsave.internal.opencl.method.Output;
import org.overlapsave.internal.opencl.method.Transform;
import org.overlapsave.internal.opencl.method.TransformMethod;
import org.overlapsave.internal.opencl.method.Workbench;
import org.overlapsave.internal.opencl.runtime.Build;
import org.overlapsave.internal.plan.Plan;

/**
 * Redoes pairs of a split transform. Each needs a block of the plane and several kernels, so the
 * host waits for the count of marks; the list stays on the device.
 */
final class SplitRedo implements Redo {
  private final Transform transform;
  private final ColumnPass outer;
  private final BuildCache builds = new BuildCache(this::kernels);

  SplitRedo(TransformMethod exact) {
    this.transform = exact.transform();
    this.outer = transform.columns().get(0);
  }

  @Override
  public int capacity(long pairs) {
    return (int) pairs;
  }

  @Override
  public List<Build> builds(boolean scaled) {
    return builds.get(scaled);
  }

  private List<Build> kernels(boolean scaled) {
    Builds options = transform.options(scaled);
    return List.of(
        options.spanning(transform.rowBuild("screen_redo_rows")),
        options.emitting(options.onDevice(outer.build("screen_redo_last", transform.precision()))));
  }

  @Override
  public void launch(Workbench bench, ClSpectra spectra, Span span, Marks marks, Output output) {
    ScreenBuffers buffers = ScreenBuffers.of(bench);
    buffers.fetch(marks);
    int marked = buffers.await();
    if (marked == 0) {
      return;
    }
    Plan plan = transform.plan();
    Layout layout = transform.rows();
    List<Build> kernels = builds(span.scale().scaled());
    Arguments arguments = new Arguments(bench, transform, spectra, span);
    int rows = plan.convLength() / layout.length();
    long transforms = transform.count(span.size());
    int batch =
        (int)
            Math.min(marked, Math.max(1, bench.scratchLimit() / plan.spectrumBytes() - transforms));
    Memory buffer = bench.scratch((transforms + batch) * plan.spectrumBytes());
    Memory roots = spectra.roots();
    long plane = transforms * plan.convLength();
    transform.forwardColumns(bench, arguments, roots, buffer, 0, plane);
    for (int first = 0; first < marked; first += batch) {
      int count = Math.min(batch, marked - first);
      long values = (long) count * plan.convLength();
      bench
          .commands()
          .launch(
              kernels.get(0),
              layout.batches((long) count * rows),
              layout.groupSize(),
              List.of(
                  buffer,
                  plane,
                  arguments.struct(),
                  rows,
                  roots,
                  spectra.spectra(),
                  marks.list(),
                  first,
                  count));
      transform.innerColumnsBack(bench, roots, buffer, plane, values);
      outer.launch(
          bench.commands(),
          kernels.get(1),
          values,
          Arguments.of(
              buffer, plane, arguments.span(), roots, outer.low(), marks.list(), first, output));
    }
  }
}
