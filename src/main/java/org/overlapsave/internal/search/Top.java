package org.overlapsave.internal.search;

import org.overlapsave.internal.device.HitList;

/**
 * The K best hits so far, as a heap with the worst at its root. Of two equal statistics the lower
 * row wins, then the earlier sample.
 */
final class Top {
  private final int most;
  private final HitList heap;

  Top(int most, boolean withValues) {
    this.most = most;
    this.heap = new HitList(withValues);
  }

  /**
   * {@return the least statistic with which a later sample of this row or a higher could get in}
   */
  double threshold(int row) {
    if (heap.size() < most) {
      return Double.NEGATIVE_INFINITY;
    }
    return row < heap.row(0) ? heap.statistic(0) : Math.nextUp(heap.statistic(0));
  }

  void offer(HitList hits, int index) {
    int at;
    if (heap.size() < most) {
      at = heap.size();
      heap.add(hits, index);
      for (; at > 0 && !beats(hits, index, (at - 1) / 2); at = (at - 1) / 2) {
        heap.set(at, heap, (at - 1) / 2);
      }
    } else if (beats(hits, index, 0)) {
      at = 0;
      for (int child = worseChild(at);
          child < most && beats(hits, index, child);
          child = worseChild(at)) {
        heap.set(at, heap, child);
        at = child;
      }
    } else {
      return;
    }
    heap.set(at, hits, index);
  }

  private int worseChild(int parent) {
    int left = 2 * parent + 1;
    return left + 1 < most && beats(heap, left, left + 1) ? left + 1 : left;
  }

  private boolean beats(HitList hits, int index, int other) {
    if (hits.statistic(index) != heap.statistic(other)) {
      return hits.statistic(index) > heap.statistic(other);
    }
    return hits.row(index) != heap.row(other)
        ? hits.row(index) < heap.row(other)
        : hits.sample(index) < heap.sample(other);
  }

  /** {@return the hits, in no order} */
  HitList hits() {
    return heap;
  }
}
