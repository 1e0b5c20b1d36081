package org.overlapsave.internal.opencl.method;

import org.overlapsave.internal.plan.Feature;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Tile;

/**
 * Predicts the microseconds that kernels take, and so picks the size of its launches.
 *
 * <p>A kernel takes a launch, plus a soft maximum of its time for arithmetic and its time for
 * memory. The device's speeds come from its settings. The constants here give the curves their
 * shape; they were fitted to random shapes on an H100.
 */
public final class CostModel {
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

  /** The turns that a work-group loses at its start and end. A turn is one filter on one batch. */
  private static final double RAMP = 0.72;

  /** The turns that loading a batch and its forward transform take. */
  static final double FORWARD = 1.25;

  /** A turn's latency that no other warp fills, in units of one warp for each scheduler. */
  private static final double LATENCY = 0.85;

  /**
   * The share of its memory's time that a halved transform waits for, as it stores both halves at
   * once.
   */
  private static final double UNHIDDEN = 0.7;

  private static final int ITEMS_AT_ONCE = 128;
  private static final int PLANE_WAVES = 8;

  private final int units;
  private final double bytesPerMicrosecond;
  private final double launch;

  public CostModel(KernelSettings settings) {
    units = settings.hardware().info().computeUnits();
    bytesPerMicrosecond = 1e3 * settings.number("bytes-per-nanosecond");
    launch = settings.number("launch-microseconds");
  }

  /** The bytes that a tile's data has, in each of its forms. */
  public record Bytes(double signal, double spectra, double segments, double plane, double output) {
    public static Bytes of(Plan plan, Tile size) {
      Operation operation = plan.operation();
      double filters = (double) size.rows() * (operation.has(Feature.PAIRED) ? size.channels() : 1);
      double segments =
          (double) size.channels() * plan.transforms(size.count()) * plan.spectrumBytes();
      return new Bytes(
          (double) size.channels() * operation.extent(size.count()) * operation.signal().bytes(),
          filters * plan.spectrumBytes(),
          segments,
          segments * size.rows(),
          operation.has(Feature.DETECT) ? 0 : size.volume() * operation.output().bytes());
    }
  }

  /** A launch of a kernel that deals out its own work. */
  record Dealt(long groups, double microseconds) {}

  /**
   * {@return the best of a few launches of a kernel that does a tile from signal to output} They
   * are all resident at once, or a whole number for each batch.
   *
   * @param perFilter what each filter costs, in turns
   */
  Dealt oneKernel(Transform transform, Tile size, double perFilter) {
    Layout layout = transform.rows();
    long transforms = transform.count(size);
    long batches = layout.batches(transforms);
    long slots = slots(layout);
    long[] candidates = {
      slots,
      2 * slots,
      4 * slots,
      (long) units * Math.max(1, layout.resident() * 3 / 4),
      batches * Math.max(1, slots / 2 / batches),
      batches * Math.max(1, slots / batches),
      batches * Math.max(2, 2 * slots / batches),
      batches * Math.max(1, 5 * slots / batches)
    };
    Bytes bytes = Bytes.of(transform.plan(), size);
    double moved = bytes.output() + READ * bytes.signal() + SPECTRUM_READ * bytes.spectra();
    Dealt best = new Dealt(1, Double.POSITIVE_INFINITY);
    for (long candidate : candidates) {
      long groups = Math.min(batches * size.rows(), candidate);
      double uneven = 1 + UNEVEN * Math.min(1, (double) slots / groups);
      double arithmetic = arithmetic(transform, transforms, size.rows(), groups, perFilter);
      double memory = uneven * moved / bytesPerMicrosecond;
      double unhidden = transform.role() == Role.HALVED ? UNHIDDEN * memory : 0;
      double time = launch + Math.max(arithmetic + unhidden, softMaximum(arithmetic, memory));
      if (time < best.microseconds()) {
        best = new Dealt(groups, time);
      }
    }
    return best;
  }

  /** {@return the launch for a kernel that waits for memory: several waves, if there is work} */
  long planeGroups(Layout layout, long transforms, int filters) {
    long pairs = layout.batches(transforms) * filters;
    long waves = Math.max(1, Math.min(PLANE_WAVES, pairs / (PLANE_WAVES * slots(layout))));
    return Math.min(pairs, waves * slots(layout));
  }

  private long slots(Layout layout) {
    return (long) units * layout.resident();
  }

  /** {@return the arithmetic's time in a kernel that is launched by {@link #planeGroups}} */
  double overPlane(Transform transform, long rows, int filters) {
    return arithmetic(transform, rows, filters, planeGroups(transform.rows(), rows, filters), 1);
  }

  /** {@return the time of a kernel that must wait for the one before it} */
  public double dependentKernel(double arithmetic, double bytes) {
    return DEPENDENT_LAUNCH * launch + softMaximum(arithmetic, MIXED * bytes / bytesPerMicrosecond);
  }

  /**
   * The busiest compute unit does some full waves of work-groups, then one that may not be full.
   */
  private double arithmetic(
      Transform transform, long transforms, int filters, long groups, double perFilter) {
    Layout layout = transform.rows();
    long batches = layout.batches(transforms);
    // As lib/deal.cl deals. Each batch that a work-group visits costs a forward transform.
    long rounds = batches / groups;
    long left = batches % groups;
    double share = (double) left * filters / groups;
    boolean oneBatch = left == 0 || groups % left == 0 || share <= 1;
    double visits = oneBatch ? Math.min(1, share) : 1 + (share - 1) / filters;
    double meanTurns =
        rounds * (filters * perFilter + FORWARD) + share * perFilter + FORWARD * visits;
    double mostTurns =
        rounds * (filters * perFilter + FORWARD)
            + Math.ceil(share) * perFilter
            + FORWARD * Math.ceil(visits);

    double turn =
        1e-6 * layout.picoseconds() * transform.turnLength() * layout.batch() * slots(layout);
    long perUnit = Plan.ceilDiv(groups, units);
    long waves = (perUnit - 1) / layout.resident();
    long last = perUnit - waves * layout.resident();
    return START * layout.values() * transform.precision().bytes() / 64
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
