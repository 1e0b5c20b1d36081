package org.overlapsave.internal.plan;

import org.overlapsave.model.DeviceInfo;
import org.overlapsave.model.DeviceInfo.Kind;

/**
 * Cuts a job into tiles. It does so at three levels, each within the one before: by the spectra
 * that fit the device, by what a slot moves and computes in one go, and by the scratch memory that
 * one launch has. Tiles end where transforms do, so that no transform is half used.
 */
public final class Tiler {
  /** Kernels count a row's samples, and the pairs of a transform and a filter, in 32 bits. */
  public static final int MOST_INDICES = 1 << 30;

  /** A device does up to this many transforms side by side, and wastes the rest of a batch. */
  private static final int BATCH = 16;

  /**
   * A tile's signal has this size. A long one for a GPU, or in pinned memory, has up to twice that,
   * since no CPU needs it in a cache.
   */
  private static final long SIGNAL_BYTES = 8 << 20;

  /** A job's output goes in about this many tiles, of a size between the two that follow. */
  private static final int TILES = 8;

  private static final long LEAST_OUTPUT_BYTES = 2 << 20;
  private static final long MOST_OUTPUT_BYTES = 32 << 20;

  /** On the host's own cores a tile is fastest while it stays in their caches. */
  private static final long OUTPUT_BYTES_PER_CORE = 2 << 20;

  /** Rows shorter than this make slow transfers and file accesses, so the bank is cut instead. */
  private static final int LEAST_WIDTH = 1 << 14;

  /**
   * From here on, pinned output is cut between its rows. Whole rows cross the link faster than a
   * rectangle does, and the wait for the whole signal is short beside them.
   */
  private static final int MANY_ROWS = 16;

  /** A kernel cannot be stopped, so a call can only be interrupted between two tiles. */
  private static final double MOST_MILLISECONDS = 80;

  private static final double FEW_POINTS = 1e7;

  private Tiler() {}

  /** Cuts a job where its spectra do not fit the device at once. */
  public static Iterable<Tile> bySpectra(Budget budget, Plan plan, Tile job) {
    long room = budget.spectra(plan);
    boolean paired = plan.operation().has(Feature.PAIRED);
    return job.cut(paired ? room / job.rows() : job.channels(), room, job.count());
  }

  /** Cuts a job into the tiles that go round the scheduler's slots. */
  public static Iterable<Tile> bySlot(
      Budget budget, Plan plan, Tile job, Traffic in, Traffic out, Capabilities device) {
    Operation operation = plan.operation();
    boolean wholeRows =
        budget.device().kind() == Kind.GPU
            && out == Traffic.PINNED
            && (long) job.channels() * job.rows() >= MANY_ROWS;
    long busy = plan.samples(busyTransforms(budget));
    long signalRoom = in == Traffic.NONE ? Long.MAX_VALUE : signalRoom(budget, plan, job, in);
    long room = out == Traffic.NONE ? Long.MAX_VALUE : outputRoom(budget, plan, job.volume(), busy);
    // Pricing takes microseconds, which a small call cannot spare.
    double points =
        (double) job.channels() * job.rows() * plan.transforms(job.count()) * plan.convLength();
    double milliseconds = points < FEW_POINTS ? 0 : device.cost(plan, job);
    if (milliseconds > MOST_MILLISECONDS) {
      room =
          Math.min(room, Math.max(busy, (long) (job.volume() * MOST_MILLISECONDS / milliseconds)));
    }

    long least = wholeRows ? room : Math.max(LEAST_WIDTH, leastWidth(budget, plan, job, in));
    least = Math.min(job.count(), width(plan, Math.min(least, room), signalRoom));
    long rows = Tile.evenShare(job.rows(), room / Plan.aligned(least));
    long channels =
        Math.min(
            Math.min(room / Plan.aligned(least), MOST_INDICES) / rows,
            signalRoom / Plan.aligned(operation.extent(least) + operation.history()));
    channels = Tile.evenShare(job.channels(), channels);
    long rowRoom = room / rows / channels / Plan.ALIGNMENT * Plan.ALIGNMENT;
    long channelRoom = signalRoom / channels / Plan.ALIGNMENT * Plan.ALIGNMENT;
    long extent = operation.extent(job.count());
    boolean all =
        job.count() <= rowRoom
            && extent <= Math.min(MOST_INDICES, channelRoom - operation.history());
    return job.cut(channels, rows, all ? job.count() : width(plan, rowRoom, channelRoom));
  }

  /** Cuts a tile into the launches whose products fit the scratch memory. */
  public static Iterable<Tile> byScratch(Plan plan, Tile tile, Footprint footprint, long bytes) {
    int extra = footprint.extraRows();
    long room = MOST_INDICES / footprint.bundle();
    if (footprint.bytesPerRow() > 0) {
      room = Math.min(room, Math.max(1 + extra, bytes / footprint.bytesPerRow()));
    }
    long perChannel = Math.max(1, Plan.ceilDiv(plan.transforms(tile.count()), footprint.bundle()));
    // A launch reads each spectrum once and transforms each segment once, so it needs some of both.
    long some = Math.min(Math.min(BATCH / 2, perChannel * tile.channels()), room / MANY_ROWS / 4);
    long rows = Tile.evenShare(tile.rows(), room / Math.max(1, some) - extra);
    long bundles = room / (rows + extra);
    long width = plan.samples(Tile.evenShare(perChannel, bundles) * footprint.bundle());
    return tile.cut(bundles / perChannel, rows, width);
  }

  /** Cuts a tile into parts of at most {@code most} samples in all. */
  public static Iterable<Tile> bySamples(Plan plan, Tile tile, int most) {
    long wanted = width(plan, most / tile.rows(), Long.MAX_VALUE);
    long width = Math.min(Math.min(most, tile.count()), wanted);
    long rows = Math.min(tile.rows(), most / width);
    return tile.cut(most / width / rows, rows, width);
  }

  /** {@return at most {@code samples}, in whole batches or else transforms, but at least one} */
  public static long whole(Plan plan, long samples) {
    return width(plan, samples, Long.MAX_VALUE);
  }

  private static long width(Plan plan, long samples, long signalSamples) {
    Operation operation = plan.operation();
    long extent = Math.min(samples, MOST_INDICES) * operation.decimation();
    extent = Math.min(Math.min(extent, MOST_INDICES), signalSamples - operation.history());
    long transforms = Math.max(1, extent / plan.stride());
    transforms = transforms < BATCH ? transforms : transforms / BATCH * BATCH;
    int period = operation.has(Feature.DETECT) ? period(plan) : 1;
    return plan.samples(transforms < period ? transforms : transforms / period * period);
  }

  /**
   * {@return after how many transforms one starts with a sample that decimation keeps, or 1 if that
   * is rare} A search is cut there, so that its segments are the same however it is cut.
   */
  public static int period(Plan plan) {
    int transforms = 1;
    while (transforms <= BATCH
        && (long) transforms * plan.stride() % plan.operation().decimation() != 0) {
      transforms++;
    }
    return transforms <= BATCH ? transforms : 1;
  }

  /** A narrower tile would leave a CPU's vector lanes empty, or send too much overlap again. */
  private static long leastWidth(Budget budget, Plan plan, Tile job, Traffic in) {
    if (budget.device().kind() == Kind.CPU && plan.convLength() <= Plan.LONGEST_LOCAL) {
      return plan.samples(BATCH);
    }
    return in != Traffic.NONE && job.channels() > 1 ? plan.samples(BATCH / 2) : 0;
  }

  /** Long transforms need several in a tile, or cores would idle and overlap be sent again. */
  private static long busyTransforms(Budget budget) {
    return budget.device().kind() == Kind.GPU ? 8 : 8L * budget.device().computeUnits();
  }

  /**
   * {@return the signal samples, over all its channels, in a tile whose signal crosses the link}
   */
  private static long signalRoom(Budget budget, Plan plan, Tile job, Traffic in) {
    int bytes = plan.operation().signal().bytes();
    long wanted = SIGNAL_BYTES / bytes;
    if (in == Traffic.PINNED || budget.device().kind() == Kind.GPU) {
      double total = (double) job.channels() * plan.operation().extent(job.count());
      wanted = Math.max(wanted, Math.min(2 * wanted, (long) total / TILES));
    }
    if (in == Traffic.PINNED && job.rows() >= MANY_ROWS) {
      wanted = 2 * MOST_OUTPUT_BYTES / bytes;
    }
    long busy = busyTransforms(budget) * plan.stride();
    return Math.min(Math.max(wanted, busy) + plan.overlap(), budget.buffer() / bytes);
  }

  /** {@return the output samples, over all its rows, in a tile whose output crosses the link} */
  private static long outputRoom(Budget budget, Plan plan, double total, long busy) {
    DeviceInfo device = budget.device();
    int bytes = plan.operation().output().bytes();
    long most =
        device.kind() == Kind.GPU
            ? MOST_OUTPUT_BYTES
            : OUTPUT_BYTES_PER_CORE * device.computeUnits();
    long wanted = Math.min(most, Math.max(LEAST_OUTPUT_BYTES, (long) (total * bytes / TILES)));
    return Math.min(budget.buffer() / bytes, Math.max(wanted / bytes, busy));
  }
}
