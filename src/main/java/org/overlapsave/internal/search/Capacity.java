package org.overlapsave.internal.search;

import org.overlapsave.internal.device.Found;
import org.overlapsave.internal.plan.Budget;

/** The hits that a launch has room for. It grows with a bank's searches, within the budget. */
final class Capacity {
  private static final int LEAST = 1 << 14;
  private static final int FIRST = 1 << 18;

  /** The host takes a launch's hits in one go, so a small heap lowers this. */
  private static final int MOST = (int) Math.min(1 << 21, Runtime.getRuntime().maxMemory() / 512);

  private final int most;
  private int hits;

  Capacity(Budget budget) {
    // Half of the buffer, since a device keeps thresholds beside its hits.
    most = (int) Math.min(MOST, budget.buffer() / 2 / Found.HIT_BYTES);
    hits = Math.min(most, FIRST);
  }

  /** {@return the room for a launch with this many samples, in few sizes so that buffers last} */
  int hits(double samples) {
    return (int) Math.min(hits, Math.max(LEAST, 2L * Integer.highestOneBit((int) samples)));
  }

  /** Grows for a launch that has this many hits, and says whether they now fit. */
  boolean growFor(long count) {
    hits = (int) Math.max(hits, Math.min(most, 2 * count));
    return count <= hits;
  }

  /** {@return the samples in parts that should have room, where so many had too many hits} */
  int partOf(double samples, long count) {
    return (int) Math.max(1, samples * hits / count / 2);
  }
}
