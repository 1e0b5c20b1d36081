package org.overlapsave.internal.opencl.method;

import java.util.List;
import java.util.Optional;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.opencl.runtime.Build;
import org.overlapsave.internal.plan.Footprint;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.model.Method;

/**
 * The {@code shared} method where the decimation is even. It does not compute the samples that the
 * factors of 2 drop; shared_folded.cl says how.
 */
final class FoldedMethod extends TransformMethod {
  /** What the product of a segment and a filter costs, in transforms. */
  private static final double PRODUCT = 0.2;

  private final int fold;

  private FoldedMethod(Transform transform, KernelSettings settings) {
    super(transform, settings);
    int decimation = transform.plan().operation().decimation();
    fold = Math.min(Integer.lowestOneBit(decimation), transform.rows().values());
  }

  static Optional<ClMethod> of(Plan plan, KernelSettings settings) {
    if (plan.operation().decimation() % 2 != 0) {
      return Optional.empty();
    }
    // A work-item holds two transforms here, which with 32 values each would not fit its registers.
    return Transform.local(plan, Method.SHARED, Role.FOLDED, settings)
        .filter(transform -> transform.rows().values() <= 16)
        .map(transform -> new FoldedMethod(transform, settings));
  }

  @Override
  public double microseconds(Tile size) {
    return launchOf(size).microseconds();
  }

  private CostModel.Dealt launchOf(Tile size) {
    return model.oneKernel(transform, size, PRODUCT + 1.0 / fold);
  }

  @Override
  public Footprint footprint() {
    return new Footprint(transform.rows().lanes(), 0, 0);
  }

  @Override
  List<Build> launched(boolean scaled) {
    Builds options = transform.options(scaled);
    Build build = transform.rowBuild("shared_folded").with("LOG_FOLD", Build.log2(fold));
    return List.of(options.emitting(options.reading(build)));
  }

  @Override
  public void launch(Workbench bench, ClSpectra spectra, Span span, Output output) {
    Arguments arguments = new Arguments(bench, transform, spectra, span);
    bench.deal(
        builds(span.scale().scaled()).get(0),
        launchOf(span.size()).groups(),
        transform.rows().groupSize(),
        Arguments.of(
            arguments.input(), arguments.span(), spectra.roots(), spectra.spectra(), output));
  }
}
