package org.overlapsave.internal.search;

import java.util.function.ObjIntConsumer;
import org.overlapsave.internal.device.HitList;

/**
 * Passes on those of one row's hits that are the largest within a width on either side. It holds
 * the hits within reach that nothing larger has followed, so their values fall. Only the first of
 * them can be a peak, and each hit comes and goes once, whatever the width.
 */
final class Peaks {
  private final long width;
  private final ObjIntConsumer<HitList> next;
  private final HitList held;
  private int first;
  private boolean firstIsPeak;

  Peaks(long width, boolean withValues, ObjIntConsumer<HitList> next) {
    this.width = width;
    this.held = new HitList(withValues);
    this.next = next;
  }

  void offer(HitList hits, int index) {
    advance(hits.sample(index));
    double statistic = hits.statistic(index);
    int end = held.size();
    while (end > first && held.statistic(end - 1) < statistic) {
      end--;
    }
    if (end == first) {
      firstIsPeak = true;
    } else if (end > first + 1 && held.statistic(end - 1) == statistic) {
      // The new hit outlasts its equal and hides all that it would.
      end--;
    }
    if (first > end / 2) {
      for (int i = first; i < end; i++) {
        held.set(i - first, held, i);
      }
      end -= first;
      first = 0;
    }
    held.truncate(end);
    held.add(hits, index);
  }

  /** Settles the hits that no sample from {@code position} on can reach; says if none is left. */
  boolean advance(long position) {
    while (first < held.size() && position - held.sample(first) > width) {
      if (firstIsPeak) {
        next.accept(held, first);
      }
      firstIsPeak = false;
      first++;
    }
    return first == held.size();
  }
}
