package org.overlapsave.internal.opencl.method;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.opencl.runtime.Build;
import org.overlapsave.internal.plan.Feature;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.model.Method;
import org.overlapsave.model.Precision;

/**
 * How a device does a plan's transforms: rows in local memory and, if those are shorter than the
 * convolution length, passes over columns in device memory.
 *
 * @param columns in the order of the forward transform
 * @param ptx whether the kernels use NVIDIA's instructions
 */
public record Transform(Plan plan, Role role, Layout rows, List<ColumnPass> columns, boolean ptx) {
  /** {@return the transform in local memory, if the plan is of this method and it fits} */
  static Optional<Transform> local(Plan plan, Method method, Role role, KernelSettings settings) {
    return plan.method() != method
        ? Optional.empty()
        : settings
            .layout(role, plan.operation(), plan.convLength())
            .map(rows -> new Transform(plan, role, rows, List.of(), settings.ptx()));
  }

  /** The fewest passes, then the shortest rows from the preferred length up. */
  static Optional<Transform> split(Plan plan, KernelSettings settings) {
    Precision precision = plan.operation().precision();
    int widest = settings.columnBits(plan.operation());
    int preferred = Math.min(settings.number("row-length", precision), plan.convLength() / 2);
    for (int passes = 1; passes * widest < Integer.SIZE; passes++) {
      int length = Math.max(preferred, plan.convLength() >> (passes * widest));
      Optional<Layout> rows = settings.layout(Role.ROWS, plan.operation(), length);
      if (rows.isPresent()) {
        List<ColumnPass> columns = ColumnPass.between(plan.convLength(), length, widest);
        return Optional.of(new Transform(plan, Role.ROWS, rows.get(), columns, settings.ptx()));
      }
    }
    return Optional.empty();
  }

  public Precision precision() {
    return plan.operation().precision();
  }

  /**
   * {@return the transforms in each channel; lanes share their filters, so paired ones fill them}
   */
  public int perChannel(long count) {
    int lanes = plan.operation().has(Feature.PAIRED) ? rows.lanes() : 1;
    return (int) Plan.ceilDiv(plan.transforms(count), lanes) * lanes;
  }

  /** {@return the points of a transform that a work-group takes through one filter} */
  int turnLength() {
    return role == Role.HALVED ? plan.convLength() : rows.length();
  }

  /** {@return the forward transforms in a tile} */
  public long count(Tile size) {
    return (long) size.channels() * perChannel(size.count());
  }

  public Builds options(boolean scaled) {
    return new Builds(plan.operation(), scaled, ptx);
  }

  /** {@return the start of a build for a kernel that transforms rows} */
  public Build rowBuild(String kernel) {
    Build build = build(rows, kernel);
    return ptx ? build.withNvidiaRegistersFor(rows.resident() * rows.groupSize()) : build;
  }

  private Build build(Layout layout, String kernel) {
    return options(false)
        .onDevice(layout.build(kernel, precision()))
        .with("LOG_FOLD", Build.log2(fold()));
  }

  /** {@return how many bins are added up into one; shared_folded.cl says why} */
  int fold() {
    int decimation = role == Role.FOLDED ? plan.operation().decimation() : 1;
    return Math.min(Integer.lowestOneBit(decimation), rows.values());
  }

  /** {@return the kernel that takes the signal through the first pass over columns} */
  public Build firstPass(boolean scaled) {
    Builds options = options(scaled);
    return options.reading(options.onDevice(columns.get(0).build("split_first", precision())));
  }

  /**
   * Takes a span's segments through the passes over columns, to {@code values} values of a buffer.
   */
  public void forwardColumns(
      Workbench bench, Arguments arguments, Memory roots, Memory buffer, long offset, long values) {
    ColumnPass outer = columns.get(0);
    outer.launch(
        bench.commands(),
        firstPass(arguments.scaled()),
        values,
        Arguments.of(arguments.input(), roots, outer.low(), buffer, offset, arguments.span()));
    for (ColumnPass pass : columns.subList(1, columns.size())) {
      pass.launch(
          bench.commands(),
          pass.inPlace(precision(), true),
          values,
          List.of(buffer, offset, roots, pass.low()));
    }
  }

  /** Takes rows back through all the passes over columns but the last, in place. */
  public void innerColumnsBack(
      Workbench bench, Memory roots, Memory buffer, long offset, long values) {
    for (int i = columns.size() - 1; i > 0; i--) {
      ColumnPass pass = columns.get(i);
      pass.launch(
          bench.commands(),
          pass.inPlace(precision(), false),
          values,
          List.of(buffer, offset, roots, pass.low()));
    }
  }

  /** {@return the kernels of {@link #toSpectra}, in their order} */
  List<Build> preparing() {
    // Only the length and the values decide a spectrum's order, so most plans share this build.
    Layout plain = new Layout(rows.length(), rows.values(), 1, 1, 0, 1, false, 1, 1);
    return Stream.concat(
            columns.stream().map(pass -> pass.inPlace(precision(), true)),
            Stream.of(build(plain, "spectra")))
        .toList();
  }

  /** Transforms rows of taps in place, with the FFT that the signal goes through. */
  public void toSpectra(Workbench bench, ClSpectra taps) {
    long values = (long) taps.filterCount() * plan.convLength();
    List<Build> builds = preparing();
    for (int i = 0; i < columns.size(); i++) {
      ColumnPass pass = columns.get(i);
      pass.launch(
          bench.commands(),
          builds.get(i),
          values,
          List.of(taps.spectra(), 0L, taps.roots(), pass.low()));
    }
    bench
        .commands()
        .launch(
            builds.get(columns.size()),
            values / rows.length(),
            rows.length() / rows.values(),
            List.of(
                taps.spectra(),
                taps.roots(),
                Arguments.real(precision(), (double) fold() / plan.convLength())));
  }
}
