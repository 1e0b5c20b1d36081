package org.overlapsave.internal.search;

import org.overlapsave.internal.device.Found;
import org.overlapsave.internal.plan.Budget;

/** The hits that a launch has room for. It grows with the search's needs, within the budget. */
final class Capacity {
  private static final int FIRST = 1 << 14;
  private static final int MOST = 1 << 21;

  private final int most;
  private int hits;

  Capacity(Budget budget) {
    // Half of the buffer, since a device keeps thresholds beside its hits.
    most = (int) Math.min(MOST, budget.buffer() / 2 / Found.HIT_BYTES);
    hits = Math.min(most, FIRST);
  }

  int hits() {
    return hits;
  }

  /** Grows for a launch that has this many hits, and says whether they now fit. */
  boolean growFor(long count) {
    hits = (int) Math.max(hits, Math.min(most, count + count / 4));
    return count <= hits;
  }
}
