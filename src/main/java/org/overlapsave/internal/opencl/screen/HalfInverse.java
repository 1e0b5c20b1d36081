package org.overlapsave.internal.opencl.screen;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.opencl.method.CostModel;
import org.overlapsave.internal.opencl.method.KernelSettings;
import org.overlapsave.internal.opencl.method.Workbench;
import org.overlapsave.internal.opencl.runtime.Build;
import org.overlapsave.internal.opencl.runtime.Commands;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.model.Precision;

/**
 * Multiplies spectra and transforms them back in half precision, and keeps only their maxima. This
 * is where a screened search spends its time. See screen_rows.cl and screen_columns.cl.
 */
final class HalfInverse {
  /** The points that a work-group's warps transform together. */
  static final int ROW = Plan.SHORTEST_SCREEN;

  /** A longer transform goes through a plane in device memory. */
  private static final int LONGEST_WHOLE = 4 * ROW;

  private static final int GROUP = 512;
  private static final int COLUMNS_GROUP = 128;
  private static final int MOST_ZONES = 16;

  /** The local memory for each row that a work-group holds: two areas of tile.cl, and the rest. */
  private static final int ROW_BYTES = 2 * 16 * 65 * 16 + 520;

  /** What plain OpenCL C needs beside that, to stand in for the tensor cores. */
  private static final int DESK_BYTES = 16 * 3 * 128 * Integer.BYTES;

  /** A work-group's start on a batch, in filters. */
  private static final double RAMP = 2;

  /** A point takes this much longer where no second segment shares each load of a filter. */
  private static final double ALONE = 1.42;

  /** The same for two segments, where {@code screen.picoseconds} is for more. */
  private static final double IN_TWOS = 1.06;

  /** A batch of the plane has this many work-groups' segments, or more if the filters are few. */
  private static final int PLANE_BATCHES = 4;

  /** The most work-groups that share the filters of a batch in the plane. */
  private static final int MOST_SHARES = 16;

  private final Plan own;
  private final boolean tensor;
  private final int segments;
  private final int units;
  private final double picoseconds;
  private final CostModel model;
  private final List<Build> builds;

  private HalfInverse(Plan own, KernelSettings settings, int segments) {
    this.own = own;
    this.tensor = settings.number("screen.tensor") > 0;
    this.segments = segments;
    this.units = settings.hardware().info().computeUnits();
    this.picoseconds = settings.number("screen.picoseconds");
    this.model = new CostModel(settings);
    Build rows = build("screen_rows").with("SEGMENTS", segments);
    rows = tensor ? rows.withNvidiaRegistersFor(GROUP) : rows;
    this.builds = whole() ? List.of(rows) : List.of(rows, build("screen_columns"));
  }

  /** {@code own} has the screen's length as its convolution length. */
  static Optional<HalfInverse> of(Plan own, KernelSettings settings) {
    boolean tensor = settings.number("screen.tensor") > 0;
    long room = (settings.localBytes() - (tensor ? 0 : DESK_BYTES)) / ROW_BYTES;
    int segments =
        (int) Math.min(room, Math.max(held(own), (long) settings.number("screen.rows")))
            / held(own);
    return segments < 1 || (tensor && !settings.ptx()) || settings.hardware().largestGroup() < GROUP
        ? Optional.empty()
        : Optional.of(new HalfInverse(own, settings, segments));
  }

  /** {@return the rows of each segment that a work-group holds} */
  private static int held(Plan own) {
    return own.convLength() <= LONGEST_WHOLE ? own.convLength() / ROW : 1;
  }

  private Build build(String kernel) {
    return Build.of(kernel, Precision.SINGLE)
        .with("NVIDIA", tensor)
        .with("TENSOR", tensor)
        .with("RIDERS", own.operation().riders())
        .with("LOG_ROWS", logRows());
  }

  boolean tensor() {
    return tensor;
  }

  private boolean whole() {
    return own.convLength() <= LONGEST_WHOLE;
  }

  private int rows() {
    return own.convLength() / ROW;
  }

  int logRows() {
    return Build.log2(rows());
  }

  /** {@return the maxima that a pair leaves; see maxima.cl} */
  int zones() {
    return whole() ? 1 : Math.min(rows(), MOST_ZONES);
  }

  List<Build> builds() {
    return builds;
  }

  private long batches(long transforms) {
    return Plan.ceilDiv(transforms, segments) * rows() / held(own);
  }

  double microseconds(long transforms, int filters) {
    long batches = batches(transforms);
    double sharing = segments == 1 ? ALONE : segments == 2 ? IN_TWOS : 1;
    double turn = 1e-6 * picoseconds * sharing * units * ROW * held(own) * segments;
    double turns = Plan.ceilDiv(batches * filters, units) + RAMP * Plan.ceilDiv(batches, units);
    double spectra = (double) batches * held(own) * ROW * Integer.BYTES;
    if (whole()) {
      return model.dependentKernel(turns * turn, spectra * segments);
    }
    double plane = (double) transforms * filters * own.convLength() * Integer.BYTES;
    return model.dependentKernel(turns * turn, plane + spectra * (filters + segments))
        + model.dependentKernel(0, plane);
  }

  /** Leaves the maxima of each pair, in the order filter · transforms + transform. */
  void launch(
      Workbench bench, Memory halves, int transforms, Memory filters, Span span, Memory maxima) {
    if (whole()) {
      launchRows(
          bench,
          transforms,
          span.filters(),
          List.of(halves, 0, transforms, filters, span.firstFilter(), span.filters(), maxima));
      return;
    }
    long blockBytes = (long) own.convLength() * Integer.BYTES;
    long room = Math.max(1, bench.scratchLimit() / blockBytes);
    long wanted = Math.max(PLANE_BATCHES, room / span.filters() / segments) * segments;
    int width = (int) Math.min(transforms, Math.min(room, wanted));
    int height = (int) Tile.evenShare(span.filters(), room / width);
    Memory plane = bench.scratch(blockBytes * width * height);
    Commands commands = bench.commands();
    commands.fill(maxima, (long) transforms * span.filters() * zones() * Integer.BYTES, 0);
    for (int t = 0; t < transforms; t += width) {
      for (int f = 0; f < span.filters(); f += height) {
        int across = Math.min(width, transforms - t);
        int down = Math.min(height, span.filters() - f);
        launchRows(
            bench,
            across,
            down,
            List.of(halves, t, across, filters, span.firstFilter() + f, down, plane));
        commands.launch(
            builds.get(1),
            (long) across * down * ROW / COLUMNS_GROUP,
            COLUMNS_GROUP,
            List.of(plane, across, maxima, f * transforms + t, transforms));
      }
    }
  }

  private void launchRows(Workbench bench, int transforms, int filters, List<Object> arguments) {
    bench.deal(builds.get(0), groups(transforms, filters), GROUP, arguments);
  }

  /**
   * An even deal is best, unless the filters must come from memory for several batches. Then each
   * batch gets a whole number of work-groups, so that they all want the same filters at once.
   */
  private long groups(int transforms, int filters) {
    long batches = batches(transforms);
    if (whole() || transforms <= segments) {
      return Math.min(units, batches * filters);
    }
    ToDoubleFunction<Integer> turns =
        shares -> Plan.ceilDiv(batches * shares, units) * (Plan.ceilDiv(filters, shares) + RAMP);
    return batches
        * IntStream.rangeClosed(1, Math.min(filters, MOST_SHARES))
            .boxed()
            .min(Comparator.comparingDouble(turns))
            .orElseThrow();
  }
}
