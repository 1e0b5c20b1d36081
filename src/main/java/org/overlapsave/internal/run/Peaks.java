package org.overlapsave.internal.run;

/**
 * Passes on those of one filter's hits that are the largest within a width on either side. It holds
 * the hits within reach that nothing larger has followed, so their values fall. Only the first of
 * them can be a peak, and each hit comes and goes once, whatever the width.
 */
final class Peaks {
  /** Takes a peak. */
  @FunctionalInterface
  interface Next {
    void accept(int filter, long sample, double value);
  }

  private final int filter;
  private final long width;
  private final Next next;
  private final HitList held = new HitList();
  private int first;
  private boolean firstIsPeak;

  Peaks(int filter, long width, Next next) {
    this.filter = filter;
    this.width = width;
    this.next = next;
  }

  void offer(long sample, double value) {
    advance(sample);
    int end = held.size();
    while (end > first && held.value(end - 1) < value) {
      end--;
    }
    if (end == first) {
      firstIsPeak = true;
    } else if (end > first + 1 && held.value(end - 1) == value) {
      // The new hit outlasts its equal and hides all that it would.
      end--;
    }
    if (first > end / 2) {
      for (int i = first; i < end; i++) {
        held.copy(i, i - first);
      }
      end -= first;
      first = 0;
    }
    held.truncate(end);
    held.add(filter, sample, value);
  }

  /** Settles the hits that no sample from {@code position} on can reach. */
  void advance(long position) {
    while (first < held.size() && position - held.sample(first) > width) {
      if (firstIsPeak) {
        next.accept(filter, held.sample(first), held.value(first));
      }
      firstIsPeak = false;
      first++;
    }
  }
}
