package org.overlapsave.internal.opencl.screen;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.opencl.method.Arguments;
import org.overlapsave.internal.opencl.method.BuildCache;
import org.overlapsave.internal.opencl.method.Builds;
import org.overlapsave.internal.opencl.method.ClMethod;
import org.overlapsave.internal.opencl.method.ClSpectra;
import org.overlapsave.internal.opencl.method.CostModel;
import org.overlapsave.internal.opencl.method.KernelSettings;
import org.overlapsave.internal.opencl.method.Methods;
import org.overlapsave.internal.opencl.method.Output;
import org.overlapsave.internal.opencl.method.Roots;
import org.overlapsave.internal.opencl.method.Transform;
import org.overlapsave.internal.opencl.method.TransformMethod;
import org.overlapsave.internal.opencl.method.Workbench;
import org.overlapsave.internal.opencl.runtime.Build;
import org.overlapsave.internal.plan.FilterRows;
import org.overlapsave.internal.plan.Footprint;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.model.Method;

/**
 * Searches through the screen, with the hits of the exact method that it wraps.
 *
 * <p>The screen cuts the signal into segments of its own length. It transforms them, finds the
 * largest samples of their convolution with each filter in half precision, and marks those of the
 * exact method's transforms that lie where a threshold may be reached. These are redone with that
 * method's arithmetic, so the hits are the same to the last bit.
 */
public final class ScreenMethod implements ClMethod {
  private static final int MARKS_GROUP = 128;

  /** The kernels that clear the marks, set them and redo them, each of which has little to do. */
  private static final int SHORT_KERNELS = 4;

  // The screen's part of a bank's spectra, in the order of allocation after the exact method's.
  private static final int HALVES = 3;
  private static final int SIZES = 4;
  private static final int ROOTS = 5;

  private final Plan plan;
  private final TransformMethod exact;
  private final CostModel model;
  private final HalfSpectra forward;
  private final HalfInverse inverse;
  private final Redo redo;
  private final BuildCache builds = new BuildCache(this::kernels);

  private ScreenMethod(
      Plan plan,
      TransformMethod exact,
      KernelSettings settings,
      HalfSpectra forward,
      HalfInverse inverse) {
    this.plan = plan;
    this.exact = exact;
    this.model = new CostModel(settings);
    this.forward = forward;
    this.inverse = inverse;
    this.redo =
        plan.method() == Method.SHARED ? new SharedRedo(exact, settings) : new SplitRedo(exact);
  }

  /**
   * {@return the way to run a plan that has a screen, if these settings have one} It can redo
   * {@code shared} with whole transforms, and {@code fft} with split ones.
   */
  public static Optional<ClMethod> of(Plan plan, KernelSettings settings) {
    if (!(Methods.of(plan.exact(), settings).orElse(null) instanceof TransformMethod exact)
        || (plan.method() == Method.SHARED) != exact.transform().columns().isEmpty()) {
      return Optional.empty();
    }
    Plan own = new Plan(plan.operation(), plan.method(), plan.screenLength());
    return HalfInverse.of(own, settings)
        .flatMap(
            inverse ->
                HalfSpectra.of(own, settings, inverse.tensor())
                    .map(forward -> new ScreenMethod(plan, exact, settings, forward, inverse)));
  }

  @Override
  public Plan plan() {
    return plan;
  }

  /** This is for a search in which nothing is marked. */
  @Override
  public double microseconds(Tile size) {
    long transforms = forward.transform().count(size);
    return forward.microseconds(transforms)
        + inverse.microseconds(transforms, size.rows())
        + SHORT_KERNELS * model.dependentKernel(0, 0);
  }

  /**
   * Neither the planes nor the screen's other buffers may outgrow the scratch memory. The planes go
   * in batches, of which the least has every segment and one pair.
   */
  @Override
  public Footprint footprint() {
    int lanes = exact.transform().rows().lanes();
    int hop = forward.transform().plan().hop();
    // A bundle is here as many of the exact method's as one of the screen's segments covers.
    int bundles = Math.max(1, hop / plan.hop() / lanes);
    long transforms = Plan.ceilDiv((long) bundles * lanes * plan.hop(), hop);
    long perRow = (transforms * inverse.zones() + bundles + 1) * Integer.BYTES;
    long extra =
        Math.max(
            transforms * forward.leastBytes(), (bundles + 1) * exact.footprint().bytesPerRow());
    return new Footprint(bundles * lanes, perRow, (int) Plan.ceilDiv(extra, perRow));
  }

  @Override
  public List<Build> builds(boolean scaled) {
    return builds.get(scaled);
  }

  /** The one that sets the marks comes first. */
  private List<Build> kernels(boolean scaled) {
    Builds options = exact.transform().options(scaled);
    Build marks =
        Build.of("screen_marks", plan.operation().precision())
            .with("LOG_E", 1)
            .with("LOG_ROWS", inverse.logRows());
    return Stream.of(
            List.of(options.emitting(options.onDevice(marks))),
            forward.builds(scaled),
            inverse.builds(),
            redo.builds(scaled))
        .flatMap(List::stream)
        .toList();
  }

  @Override
  public ClSpectra prepare(Workbench bench, FilterRows filters) {
    return ClSpectra.prepare(
        bench,
        this,
        filters,
        taps -> {
          Memory halves = taps.allocate(filters.count() * forward.bytes());
          Memory sizes = taps.allocate((long) filters.count() * Float.BYTES);
          Memory roots = taps.allocate(forward.transform().plan().spectrumBytes());
          bench
              .commands()
              .transfers()
              .write(Roots.table(plan.operation().precision(), plan.screenLength()), roots, 0);
          forward.ofFilters(bench, taps, roots, new HalfSpectra.Into(halves, sizes));
          exact.transform().toSpectra(bench, taps);
        });
  }

  @Override
  public ClMethod exact() {
    return exact;
  }

  @Override
  public void launch(Workbench bench, ClSpectra spectra, Span span, Output output) {
    ScreenBuffers buffers = ScreenBuffers.of(bench);
    int transforms = (int) forward.transform().count(span.size());
    long pairs = (long) transforms * span.filters();
    Arguments arguments = new Arguments(bench, forward.transform(), spectra, span);
    HalfSpectra.Into segments = buffers.segments(transforms, forward.bytes());
    Memory maxima = buffers.maxima(pairs * inverse.zones());
    forward.ofSegments(bench, spectra, spectra.memory(ROOTS), span, arguments, segments);
    inverse.launch(bench, segments.halves(), transforms, spectra.memory(HALVES), span, maxima);

    Transform cut = exact.transform();
    long exactPairs = Plan.ceilDiv(cut.count(span.size()), cut.rows().lanes()) * span.filters();
    Marks marks = buffers.marks(exactPairs, redo.capacity(exactPairs));
    bench
        .commands()
        .launch(
            builds(span.scale().scaled()).get(0),
            Plan.ceilDiv(pairs, MARKS_GROUP),
            MARKS_GROUP,
            Arguments.of(
                arguments.span(),
                Arguments.struct(cut, span),
                cut.rows().lanes(),
                maxima,
                segments.sizes(),
                spectra.memory(SIZES),
                marks.arguments(),
                output));
    redo.launch(bench, spectra, span, marks, output);
  }
}
