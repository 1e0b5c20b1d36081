package org.overlapsave.internal.search;

import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.internal.plan.Tiler;
import org.overlapsave.internal.run.Job;

/**
 * Widens work to the segments of the whole call. A sample's rounding depends on all of its segment,
 * so this keeps its value the same however a search is cut into windows and shards.
 */
final class SegmentGrid {
  private SegmentGrid() {}

  /** {@return the first sample of the transform that a sample is in} */
  static long floor(Job job, long sample) {
    long step = job.plan().samples(Tiler.period(job.plan()));
    return sample / step * step;
  }

  /**
   * {@return a job's rows from sample {@code from} to the end of the transform before {@code to}}
   */
  static Tile upTo(Job job, long from, long to) {
    Tile tile = job.tile();
    long step = job.plan().samples(Tiler.period(job.plan()));
    long length = job.group().output(1, job.signal().length()).count();
    return new Tile(tile.channel(), tile.channels(), tile.row(), tile.rows(), 0, length)
        .between(from, Plan.ceilDiv(Math.min(to, length), step) * step);
  }
}
