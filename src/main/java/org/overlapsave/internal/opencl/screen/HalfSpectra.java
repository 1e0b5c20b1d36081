package org.overlapsave.internal.opencl.screen;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.opencl.method.Arguments;
import org.overlapsave.internal.opencl.method.Builds;
import org.overlapsave.internal.opencl.method.ClSpectra;
import org.overlapsave.internal.opencl.method.ColumnPass;
import org.overlapsave.internal.opencl.method.CostModel;
import org.overlapsave.internal.opencl.method.KernelSettings;
import org.overlapsave.internal.opencl.method.Layout;
import org.overlapsave.internal.opencl.method.Role;
import org.overlapsave.internal.opencl.method.Transform;
import org.overlapsave.internal.opencl.method.Workbench;
import org.overlapsave.internal.opencl.runtime.Build;
import org.overlapsave.internal.plan.Feature;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.scale.Scale;
import org.overlapsave.model.Post;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;

/** Turns segments and filters into the screen's spectra, through screen_spectra.cl. */
final class HalfSpectra {
  private static final int GROUP = 256;

  /** The work-items show each other their sizes. */
  private static final int SHOWN_BYTES = (GROUP + 16) * Float.BYTES;

  /** A row's time over that of the exact kernels' loops, which keep their twiddles. */
  private static final double SLOWER = 2;

  /** Spectra, and the size of each. */
  record Into(Memory halves, Memory sizes) {}

  /** Of the user's signal. */
  private final Transform transform;

  /** Of rows of complex numbers, each a channel of one segment: filters' taps. */
  private final Transform ofTaps;

  /** The same for the rows that the passes over columns leave. */
  private final Transform ofRows;

  private final boolean tensor;
  private final CostModel model;
  private final Map<Builds, Build> builds = new ConcurrentHashMap<>();

  private HalfSpectra(Transform transform, boolean tensor, CostModel model) {
    Plan plan = transform.plan();
    Operation plain =
        Operation.of(SampleType.of(transform.precision(), true), 1, Post.VALUE)
            .with(Feature.CHANNELS);
    Layout rows = transform.rows();
    this.transform = transform;
    this.ofTaps =
        new Transform(plan.with(plain), Role.ROWS, rows, transform.columns(), transform.ptx());
    this.ofRows =
        new Transform(
            new Plan(plain, plan.method(), rows.length()),
            Role.ROWS,
            rows,
            List.of(),
            transform.ptx());
    this.tensor = tensor;
    this.model = model;
  }

  /** {@code own} has the screen's length as its convolution length. */
  static Optional<HalfSpectra> of(Plan own, KernelSettings settings, boolean tensor) {
    Precision precision = own.operation().precision();
    int length = own.convLength() <= Plan.LONGEST_LOCAL ? own.convLength() : HalfInverse.ROW;
    double picoseconds = settings.picoseconds(precision, length) * SLOWER;
    int resident = precision == Precision.SINGLE && length == HalfInverse.ROW ? 2 : 1;
    Layout rows = new Layout(length, length / GROUP, 1, 1, 0, resident, false, picoseconds, 1);
    if (!settings.holds(rows, precision)
        || rows.localBytes(precision) + SHOWN_BYTES > settings.localBytes()) {
      return Optional.empty();
    }
    List<ColumnPass> columns =
        ColumnPass.between(own.convLength(), length, settings.columnBits(own.operation()));
    Transform transform = new Transform(own, Role.ROWS, rows, columns, settings.ptx());
    return Optional.of(new HalfSpectra(transform, tensor, new CostModel(settings)));
  }

  /** {@return how the screen cuts the signal and transforms it} */
  Transform transform() {
    return transform;
  }

  /** {@return the memory of one spectrum} */
  long bytes() {
    return (long) transform.plan().convLength() * Integer.BYTES;
  }

  /** {@return the most that one segment takes in any buffer, on its way to a spectrum} */
  long leastBytes() {
    return split() ? transform.plan().spectrumBytes() : bytes() + Float.BYTES;
  }

  private boolean split() {
    return !transform.columns().isEmpty();
  }

  double microseconds(long transforms) {
    double values = (double) transforms * transform.plan().convLength();
    double bytes = (double) transforms * transform.plan().spectrumBytes();
    int passes = split() ? transform.columns().size() + 1 : 0;
    return passes * model.dependentKernel(0, 2 * bytes)
        + model.dependentKernel(1e-6 * transform.rows().picoseconds() * values, 1.5 * bytes);
  }

  List<Build> builds(boolean scaled) {
    return List.of(
        build(ofRows, false), split() ? transform.firstPass(scaled) : build(transform, scaled));
  }

  private Build build(Transform of, boolean scaled) {
    return builds.computeIfAbsent(
        of.options(scaled),
        options -> options.reading(of.rowBuild("screen_spectra")).with("TENSOR", tensor));
  }

  void ofSegments(
      Workbench bench, ClSpectra bank, Memory roots, Span span, Arguments arguments, Into into) {
    int count = (int) transform.count(span.size());
    launch(bench, bank, roots, transform, arguments, count, false, 0, into);
  }

  /** {@code taps} still holds the filters' taps, in rows of its convolution length. */
  void ofFilters(Workbench bench, ClSpectra taps, Memory roots, Into into) {
    long room =
        split() ? bench.scratchLimit() / transform.plan().spectrumBytes() : Integer.MAX_VALUE;
    int batch = (int) Math.max(1, Math.min(taps.filterCount(), room));
    Plane rows =
        new Plane(taps.spectra(), ofTaps.plan().operation().signal(), 0, taps.plan().convLength());
    for (int first = 0; first < taps.filterCount(); first += batch) {
      int count = Math.min(batch, taps.filterCount() - first);
      Span span = channels(rows.from(first, 0), count, taps.plan().operation().filterLength());
      launch(
          bench,
          taps,
          roots,
          ofTaps,
          new Arguments(bench, ofTaps, taps, span),
          count,
          true,
          first,
          into);
    }
  }

  /** {@return a span that has one segment for each row, which starts with that row} */
  private static Span channels(Plane rows, int count, int length) {
    return new Span(rows, length, count, 0, 1, 0, 1, 0, Scale.plain(1), 0, 0);
  }

  private void launch(
      Workbench bench,
      ClSpectra bank,
      Memory roots,
      Transform of,
      Arguments given,
      int count,
      boolean filters,
      int first,
      Into into) {
    int length = transform.rows().length();
    int rows = transform.plan().convLength() / length;
    Arguments arguments = given;
    Build build = split() ? build(ofRows, false) : build(of, given.scaled());
    if (split()) {
      Memory buffer = bench.scratch(count * transform.plan().spectrumBytes());
      of.forwardColumns(bench, given, roots, buffer, 0, (long) count * rows * length);
      Plane plane = new Plane(buffer, ofRows.plan().operation().signal(), 0, length);
      arguments = new Arguments(bench, ofRows, bank, channels(plane, count * rows, length));
    }
    Memory rowSizes = ScreenBuffers.of(bench).rowSizes(split() ? (long) count * rows : 1);
    for (int measuring = split() ? 1 : 0; measuring >= 0; measuring--) {
      bench
          .commands()
          .launch(
              build,
              (long) count * rows,
              GROUP,
              Arguments.of(
                  arguments.input(),
                  arguments.span(),
                  roots,
                  Build.log2(rows),
                  measuring,
                  filters ? 1 : 0,
                  rowSizes,
                  first,
                  into.halves(),
                  into.sizes()));
    }
  }
}
