package org.overlapsave.internal.search;

import org.overlapsave.internal.device.HitList;

/** The K best hits so far, as a heap with the worst at its root. */
final class Top {
  private final int most;
  private final HitList heap;

  Top(int most, boolean withValues) {
    this.most = most;
    this.heap = new HitList(withValues);
  }

  /** {@return the K-th best statistic, or minus infinity while there are fewer hits} */
  double floor() {
    return most == 0 || heap.size() < most ? Double.NEGATIVE_INFINITY : heap.statistic(0);
  }

  /** {@return the least statistic that could get in, from this row and sample or any later one} */
  double threshold(int row, long sample) {
    double floor = floor();
    boolean winsTies =
        floor == Double.NEGATIVE_INFINITY
            || row < heap.row(0)
            || (row == heap.row(0) && sample < heap.sample(0));
    return winsTies ? floor : Math.nextUp(floor);
  }

  void offer(HitList hits, int index) {
    int at;
    if (heap.size() < most) {
      at = heap.size();
      heap.add(hits, index);
      for (; at > 0 && !hits.beats(index, heap, (at - 1) / 2); at = (at - 1) / 2) {
        heap.set(at, heap, (at - 1) / 2);
      }
    } else if (hits.beats(index, heap, 0)) {
      at = 0;
      for (int child = worseChild(at);
          child < most && hits.beats(index, heap, child);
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
    return left + 1 < most && heap.beats(left, heap, left + 1) ? left + 1 : left;
  }

  /** {@return the hits, in no order} */
  HitList hits() {
    return heap;
  }
}
