package org.overlapsave.internal.run;

/**
 * The K best hits so far, as a heap with the worst at its root. Of two equal values the lower
 * filter wins, then the earlier sample.
 */
final class Top {
  private final int most;
  private final HitList heap = new HitList();

  Top(int most) {
    this.most = most;
  }

  /** {@return the least value with which a filter's later sample could still get in} */
  double threshold(int filter) {
    if (heap.size() < most) {
      return Double.NEGATIVE_INFINITY;
    }
    return filter < heap.filter(0) ? heap.value(0) : Math.nextUp(heap.value(0));
  }

  void offer(int filter, long sample, double value) {
    int at;
    if (heap.size() < most) {
      at = heap.size();
      heap.add(filter, sample, value);
      for (; at > 0 && !beats(filter, sample, value, (at - 1) / 2); at = (at - 1) / 2) {
        heap.copy((at - 1) / 2, at);
      }
    } else if (beats(filter, sample, value, 0)) {
      at = 0;
      for (int child = worseChild(at);
          child < most && beats(filter, sample, value, child);
          child = worseChild(at)) {
        heap.copy(child, at);
        at = child;
      }
    } else {
      return;
    }
    heap.set(at, filter, sample, value);
  }

  private int worseChild(int parent) {
    int left = 2 * parent + 1;
    boolean right =
        left + 1 < most && beats(heap.filter(left), heap.sample(left), heap.value(left), left + 1);
    return right ? left + 1 : left;
  }

  private boolean beats(int filter, long sample, double value, int other) {
    if (value != heap.value(other)) {
      return value > heap.value(other);
    }
    return filter != heap.filter(other) ? filter < heap.filter(other) : sample < heap.sample(other);
  }

  HitList bySample() {
    return heap.bySample();
  }
}
