package org.overlapsave.internal.opencl.screen;

import java.util.List;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.opencl.method.Arguments;
import org.overlapsave.internal.opencl.method.BuildCache;
import org.overlapsave.internal.opencl.method.Builds;
import org.overlapsave.internal.opencl.method.ClSpectra;
import org.overlapsave.internal.opencl.method.KernelSettings;
import org.overlapsave.internal.opencl.method.Output;
import org.overlapsave.internal.opencl.method.Transform;
import org.overlapsave.internal.opencl.method.TransformMethod;
import org.overlapsave.internal.opencl.method.Workbench;
import org.overlapsave.internal.opencl.runtime.Build;

/** Redoes pairs of the {@code shared} method, in one kernel that the host does not wait for. */
final class SharedRedo implements Redo {
  private final Transform transform;
  private final int units;
  private final BuildCache builds = new BuildCache(this::kernels);

  SharedRedo(TransformMethod exact, KernelSettings settings) {
    this.transform = exact.transform();
    this.units = settings.hardware().info().computeUnits();
  }

  @Override
  public int capacity(long pairs) {
    return (int) Math.ceil(pairs / transform.plan().redoCost());
  }

  @Override
  public List<Build> builds(boolean scaled) {
    return builds.get(scaled);
  }

  private List<Build> kernels(boolean scaled) {
    Builds options = transform.options(scaled);
    return List.of(options.emitting(options.reading(transform.rowBuild("screen_redo"))));
  }

  @Override
  public void launch(Workbench bench, ClSpectra spectra, Span span, Marks marks, Output output) {
    Arguments arguments = new Arguments(bench, transform, spectra, span);
    bench.deal(
        builds(span.scale().scaled()).get(0),
        (long) units * transform.rows().resident(),
        transform.rows().groupSize(),
        Arguments.of(
            arguments.input(),
            arguments.span(),
            spectra.roots(),
            spectra.spectra(),
            marks.arguments(),
            output));
    ScreenBuffers.of(bench).fetch(marks);
  }
}
