package org.overlapsave.internal.run;

import java.util.Arrays;

/**
 * A search in progress: thresholds, then peaks, then the K largest. Raising the thresholds to the
 * K-th best so far is safe for peaks too, since a hit can only be hidden by one at least as large.
 */
public final class Selection {
  private final double[] thresholds;
  private final int top;
  private final Top best;
  private final Peaks[] peaks;
  private HitList kept = new HitList();

  /** A {@code width} or {@code top} of 0 leaves that step out. */
  public Selection(double[] thresholds, int width, int top) {
    this.thresholds = thresholds;
    this.top = top;
    this.best = new Top(top);
    this.peaks = new Peaks[width == 0 ? 0 : thresholds.length];
    Arrays.setAll(peaks, filter -> new Peaks(filter, width, this::keep));
  }

  int top() {
    return top;
  }

  double threshold(int filter) {
    return top == 0 ? thresholds[filter] : Math.max(thresholds[filter], best.threshold(filter));
  }

  void offer(int filter, long sample, double value) {
    if (value < thresholds[filter]) {
      return;
    }
    if (peaks.length == 0) {
      keep(filter, sample, value);
    } else {
      peaks[filter].offer(sample, value);
    }
  }

  private void keep(int filter, long sample, double value) {
    if (top == 0) {
      kept.add(filter, sample, value);
    } else {
      best.offer(filter, sample, value);
    }
  }

  /** Hands over, sorted, the hits that no sample from {@code position} on can change. */
  public HitList settled(long position, Extent extent) {
    for (Peaks each : peaks) {
      each.advance(position);
    }
    HitList hits = kept.byFilter(thresholds.length);
    kept = new HitList();
    for (int i = 0; i < hits.size(); i++) {
      extent.result(hits.filter(i), hits.value(i));
    }
    return hits;
  }

  /** Ends the search and hands over, sorted, the hits that are left. */
  public HitList rest(Extent extent) {
    for (Peaks each : peaks) {
      each.advance(Long.MAX_VALUE);
    }
    if (top > 0) {
      kept = best.bySample();
    }
    HitList hits = settled(Long.MAX_VALUE, extent);
    extent.check();
    return hits;
  }
}
