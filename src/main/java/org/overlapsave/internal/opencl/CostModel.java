package org.overlapsave.internal.opencl;

import org.overlapsave.internal.opencl.runtime.Build;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.Method;

/**
 * Predicts the microseconds that a route takes, and so picks the size of its launches.
 *
 * <p>A kernel takes a launch, plus a soft maximum of its time for arithmetic and its time for
 * memory. The device's speeds come from its settings. The constants here give the curves their
 * shape; they were fitted to random shapes on an H100.
 */
final class CostModel {
  /** A byte that is read among writes costs this many written ones: the memory must turn round. */
  private static final double READ = 1.45;

  private static final double SPECTRUM_READ = 1.7;

  /** The same for the kernels of the {@code fft} method, over all that they read and write. */
  private static final double MIXED = 1.15;

  /** What memory loses when nothing is left to deal to a compute unit that ends early. */
  private static final double UNEVEN = 0.03;

  /** A kernel's launch when it must wait for the one before it, in launches. */
  private static final double DEPENDENT_LAUNCH = 1.44;

  /** Microseconds to fetch a kernel's code and twiddles, for 128 bytes of values a work-item. */
  private static final double START = 0.6;

  /** The turns that a work-group loses at its start and end. A turn is one filter on one tile. */
  private static final double RAMP = 0.72;

  /** The turns that loading a tile and its forward transform take. */
  private static final double FORWARD = 1.25;

  /** A turn's latency that no other warp fills, in units of one warp for each scheduler. */
  private static final double LATENCY = 0.85;

  private static final int ITEMS_AT_ONCE = 128;
  private static final int PLANE_WAVES = 8;

  private final int units;
  private final double bytesPerMicrosecond;
  private final double launch;

  CostModel(KernelSettings settings) {
    units = settings.hardware().info().computeUnits();
    bytesPerMicrosecond = 1e3 * settings.number("bytes-per-nanosecond");
    launch = settings.number("launch-microseconds");
  }

  double microseconds(Route route, long count, int filters) {
    return route.plan().method() == Method.SHARED
        ? shared(route, count, filters, sharedGroups(route, count, filters))
        : throughPlane(route, count, filters);
  }

  /** {@return the best of a few launches: all resident at once, or a whole number for each tile} */
  long sharedGroups(Route route, long count, int filters) {
    Layout layout = route.rows();
    long tiles = layout.tiles(route.plan().transforms(count));
    long slots = slots(layout);
    long[] candidates = {
      slots,
      2 * slots,
      4 * slots,
      (long) units * Math.max(1, layout.resident() * 3 / 4),
      tiles * Math.max(1, slots / 2 / tiles),
      tiles * Math.max(1, slots / tiles),
      tiles * Math.max(2, 2 * slots / tiles),
      tiles * Math.max(1, 5 * slots / tiles)
    };
    long best = 1;
    double least = Double.POSITIVE_INFINITY;
    for (long candidate : candidates) {
      long groups = Math.min(tiles * filters, candidate);
      double time = shared(route, count, filters, groups);
      if (time < least) {
        least = time;
        best = groups;
      }
    }
    return best;
  }

  /** {@return the launch for a kernel that waits for memory: several waves, if there is work} */
  long planeGroups(Layout layout, long transforms, int filters) {
    long pairs = layout.tiles(transforms) * filters;
    long waves = Math.max(1, Math.min(PLANE_WAVES, pairs / (PLANE_WAVES * slots(layout))));
    return Math.min(pairs, waves * slots(layout));
  }

  private long slots(Layout layout) {
    return (long) units * layout.resident();
  }

  private double shared(Route route, long count, int filters, long groups) {
    Plan plan = route.plan();
    Operation job = plan.job();
    double bytes =
        count * ((double) filters * job.output().bytes() + READ * job.signal().bytes())
            + SPECTRUM_READ * filters * plan.spectrumBytes();
    double uneven = 1 + UNEVEN * Math.min(1, (double) slots(route.rows()) / groups);
    return launch
        + softMaximum(
            arithmetic(route, plan.transforms(count), filters, groups),
            uneven * bytes / bytesPerMicrosecond);
  }

  private double throughPlane(Route route, long count, int filters) {
    Plan plan = route.plan();
    long rows = (long) plan.transforms(count) * (plan.convLength() / route.rows().length());
    double arithmetic = arithmetic(route, rows, filters, planeGroups(route.rows(), rows, filters));
    double signal = (double) count * plan.job().signal().bytes();
    double output = (double) count * filters * plan.job().output().bytes();
    double spectra = (double) filters * plan.spectrumBytes();
    double segments = (double) plan.transforms(count) * plan.spectrumBytes();
    double plane = segments * filters;
    if (route.columns().isEmpty()) {
      double forward = arithmetic * FORWARD / (filters + FORWARD);
      return kernel(forward, signal + spectra + plane)
          + kernel(arithmetic - forward, plane + output);
    }
    double total = kernel(arithmetic, segments + spectra + plane);
    double stage =
        1e-6
            * route.rows().picoseconds()
            * rows
            * route.rows().length()
            / Build.log2(route.rows().length());
    for (Route.Pass pass : route.columns()) {
      boolean outer = pass.equals(route.columns().get(0));
      total +=
          kernel(stage * pass.bits(), segments + (outer ? signal : segments))
              + kernel(stage * pass.bits() * filters, plane + (outer ? output : plane));
    }
    return total;
  }

  private double kernel(double arithmetic, double bytes) {
    return DEPENDENT_LAUNCH * launch + softMaximum(arithmetic, MIXED * bytes / bytesPerMicrosecond);
  }

  /**
   * The busiest compute unit does some full waves of work-groups, then one that may not be full.
   */
  private double arithmetic(Route route, long transforms, int filters, long groups) {
    Layout layout = route.rows();
    long tiles = layout.tiles(transforms);
    // As lib/deal.cl deals. Each tile that a work-group visits costs a forward transform.
    long rounds = tiles / groups;
    long left = tiles % groups;
    double share = (double) left * filters / groups;
    boolean oneTile = left == 0 || groups % left == 0 || share <= 1;
    double visits = oneTile ? Math.min(1, share) : 1 + (share - 1) / filters;
    double meanTurns = rounds * (filters + FORWARD) + share + FORWARD * visits;
    double mostTurns =
        rounds * (filters + FORWARD) + Math.ceil(share) + FORWARD * Math.ceil(visits);

    double turn = 1e-6 * layout.picoseconds() * layout.length() * layout.tile() * slots(layout);
    long perUnit = Plan.ceilDiv(groups, units);
    long waves = (perUnit - 1) / layout.resident();
    long last = perUnit - waves * layout.resident();
    return START * layout.values() * route.precision().bytes() / 64
        + waves * (meanTurns + RAMP) * turn
        + mostTurns * turn * load(layout, last) / load(layout, layout.resident());
  }

  private static double load(Layout layout, long groups) {
    return LATENCY + Plan.ceilDiv(groups * layout.groupSize(), ITEMS_AT_ONCE);
  }

  private static double softMaximum(double a, double b) {
    return Math.sqrt(Math.hypot(a * a, b * b));
  }
}
