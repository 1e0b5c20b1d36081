package org.overlapsave.internal.search;

import java.util.Arrays;
import java.util.BitSet;
import org.overlapsave.internal.device.HitList;

/**
 * Finds the peaks among hits. It sorts them into tracks of rows that are all neighbours, and finds
 * for each hit the nearest better one of its track on either side. That takes the same time for any
 * width.
 */
final class Peaks {
  private static final int NONE = -1;

  private final Neighbourhood around;
  private final HitList hits;
  private final int[] before;
  private final int[] after;

  /** It sorts the list. */
  Peaks(HitList hits, Neighbourhood around) {
    hits.sort(around::track);
    this.around = around;
    this.hits = hits;
    this.before = new int[hits.size()];
    this.after = new int[hits.size()];
    Arrays.fill(after, NONE);
    for (int i = 0; i < hits.size(); i++) {
      int rival = i > 0 && track(i - 1) == track(i) ? i - 1 : NONE;
      for (; rival != NONE && hits.beats(i, hits, rival); rival = before[rival]) {
        after[rival] = i;
      }
      before[i] = rival;
    }
  }

  private int track(int index) {
    return around.track(hits.row(index));
  }

  /**
   * Drops the hits that make no difference to the peaks. Take a hit with a better one on each side,
   * at most 2 · width + 1 samples apart. It is no peak, and whatever it hides, one of those two
   * hides too. That holds whatever other hits there are, so any subset can be thinned.
   */
  static void thin(HitList hits, Neighbourhood around) {
    // The two must have the same neighbouring rows as the hit between them.
    Peaks peaks =
        new Peaks(
            hits,
            around.wholeChannel() ? around : new Neighbourhood(around.width(), 0, around.rows()));
    BitSet kept = new BitSet(hits.size());
    for (int i = 0; i < hits.size(); i++) {
      long left = peaks.distance(i, peaks.before[i]);
      long right = peaks.distance(i, peaks.after[i]);
      if (left > 0 && right > 0 && left + right > 2L * around.width() + 1) {
        kept.set(i);
      }
    }
    hits.retain(kept::get);
  }

  private long distance(int index, int other) {
    return other == NONE ? Long.MAX_VALUE / 2 : Math.abs(hits.sample(index) - hits.sample(other));
  }

  /** {@return the peaks, in no order} */
  HitList all() {
    HitList peaks = new HitList(hits.withValues());
    for (int i = 0; i < hits.size(); i++) {
      if (Math.min(distance(i, before[i]), distance(i, after[i])) > around.width()
          && !hiddenFrom(track(i) - 1, i)
          && !hiddenFrom(track(i) + 1, i)) {
        peaks.add(hits, i);
      }
    }
    return peaks;
  }

  /** Only one hit in a width gets here from each track, so each hit is looked at a few times. */
  private boolean hiddenFrom(int track, int index) {
    if (around.across() == 0 || around.wholeChannel()) {
      return false;
    }
    for (int i = first(track, hits.sample(index) - around.width());
        i < hits.size() && track(i) == track && distance(index, i) <= around.width();
        i++) {
      if (hits.beats(i, hits, index) && around.near(hits.row(i), hits.row(index))) {
        return true;
      }
    }
    return false;
  }

  /** {@return the index of the first hit at or after a sample of a track} */
  private int first(int track, long sample) {
    int low = 0;
    for (int high = hits.size(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (track(middle) < track || (track(middle) == track && hits.sample(middle) < sample)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
