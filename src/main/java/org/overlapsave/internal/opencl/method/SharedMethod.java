package org.overlapsave.internal.opencl.method;

import java.util.List;
import java.util.Optional;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.opencl.runtime.Build;
import org.overlapsave.internal.plan.Feature;
import org.overlapsave.internal.plan.Footprint;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.model.Method;

/**
 * The {@code shared} method: one kernel from the signal to the output, whose transforms stay within
 * a work-group. The transform's role says which of three kernels that is.
 */
final class SharedMethod extends TransformMethod {
  /** What the product of a segment and a filter costs where bins are folded, in transforms. */
  private static final double PRODUCT = 0.3;

  /** The registers that a work-item can spare for values, beside twiddles and a filter. */
  private static final int REGISTER_BYTES = 512;

  private final boolean yieldsToScreen;

  private SharedMethod(Transform transform, KernelSettings settings) {
    super(transform, settings);
    yieldsToScreen =
        transform.role() == Role.HALVED
            && transform.plan().operation().has(Feature.DETECT)
            && settings.screens();
  }

  static Optional<ClMethod> of(Plan plan, KernelSettings settings) {
    Optional<SharedMethod> whole = whole(plan, settings);
    return folded(plan, settings)
        .or(() -> whole.filter(SharedMethod::fitsRegisters))
        .or(() -> halved(plan, settings).filter(way -> whole.isEmpty() || !way.yieldsToScreen))
        .or(() -> whole)
        .map(ClMethod.class::cast);
  }

  /** {@return the way for a transform that fits local memory} */
  private static Optional<SharedMethod> whole(Plan plan, KernelSettings settings) {
    return Transform.local(plan, Method.SHARED, Role.SHARED, settings)
        .map(transform -> new SharedMethod(transform, settings));
  }

  /** A whole transform needs registers for the values of two. */
  private boolean fitsRegisters() {
    return 2 * heldBytes(transform) <= REGISTER_BYTES;
  }

  /** {@return what one transform takes of a work-item's registers} */
  private static int heldBytes(Transform transform) {
    return 2 * transform.rows().values() * transform.precision().bytes();
  }

  /** {@return the way that does not compute the samples which an even decimation drops} */
  private static Optional<SharedMethod> folded(Plan plan, KernelSettings settings) {
    if (plan.operation().decimation() % 2 != 0) {
      return Optional.empty();
    }
    // A work-item holds two transforms here, which with 32 values each would not fit its registers.
    return Transform.local(plan, Method.SHARED, Role.FOLDED, settings)
        .filter(transform -> transform.rows().values() <= 16)
        .map(transform -> new SharedMethod(transform, settings));
  }

  /** {@return the way for a transform that is twice as long as one that fits local memory} */
  private static Optional<SharedMethod> halved(Plan plan, KernelSettings settings) {
    Operation operation = plan.operation();
    if (plan.method() != Method.SHARED || operation.step().reach() > 0) {
      return Optional.empty();
    }
    int half = plan.convLength() / 2;
    List<ColumnPass> joining = List.of(new ColumnPass(Build.log2(half), 1));
    return settings
        .listed(Role.HALVED, operation, half)
        .map(rows -> new Transform(plan, Role.HALVED, rows, joining, settings.ptx()))
        .filter(
            transform ->
                transform.rows().localBytes(operation.precision()) + stashBytes(transform)
                    <= settings.localBytes())
        .map(transform -> new SharedMethod(transform, settings));
  }

  /** {@return the local memory in which the halves' spectra wait, or 0 if registers hold them} */
  private static long stashBytes(Transform transform) {
    return 4 * heldBytes(transform) > REGISTER_BYTES
        ? transform.plan().spectrumBytes() * transform.rows().segments()
        : 0;
  }

  /** The screen cannot redo a halved transform, and gains more than halving does. */
  @Override
  public double microseconds(Tile size) {
    return yieldsToScreen ? Double.POSITIVE_INFINITY : launchOf(size).microseconds();
  }

  private CostModel.Dealt launchOf(Tile size) {
    double perFilter = transform.role() == Role.FOLDED ? PRODUCT + 1.0 / transform.fold() : 1;
    return model.oneKernel(transform, size, perFilter);
  }

  @Override
  public Footprint footprint() {
    return new Footprint(transform.rows().lanes(), 0, 0);
  }

  @Override
  List<Build> launched(boolean scaled) {
    Build build =
        switch (transform.role()) {
          case FOLDED -> transform.rowBuild("shared_folded");
          case HALVED ->
              transform.rowBuild("shared_halved").with("STASHED", stashBytes(transform) > 0);
          default -> transform.rowBuild("shared_memory");
        };
    Builds options = transform.options(scaled);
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
            arguments.input(), spectra.roots(), spectra.spectra(), output, arguments.span()));
  }
}
