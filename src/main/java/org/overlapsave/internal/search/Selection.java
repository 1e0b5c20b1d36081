package org.overlapsave.internal.search;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.overlapsave.internal.device.HitList;

/**
 * Takes a search's hits in the order of time, and keeps the peaks, then the K largest. Raising the
 * thresholds to the K-th best so far is safe for peaks too, since a hit can only be hidden by one
 * at least as large.
 */
final class Selection {
  private final Query query;
  private final int shifts;
  private final Top best;
  private final Map<Integer, Peaks> peaks = new HashMap<>();
  private HitList kept;
  private boolean sorted = true;

  Selection(Query query, int shifts) {
    this.query = query;
    this.shifts = shifts;
    this.best = new Top(query.top(), query.withValue());
    this.kept = new HitList(query.withValue());
  }

  /** {@return for each filter, the least statistic with which a later sample could be kept} */
  double[] thresholds() {
    if (query.top() == 0) {
      return query.thresholds();
    }
    double[] raised = query.thresholds().clone();
    Arrays.setAll(raised, filter -> Math.max(raised[filter], best.threshold(filter * shifts)));
    return raised;
  }

  /** Takes all the hits before sample {@code end} that it has not had, sorted. */
  void offer(HitList hits, long end) {
    if (query.width() == 0 && query.top() == 0 && kept.size() == 0) {
      kept = hits;
      return;
    }
    for (int i = 0; i < hits.size(); i++) {
      if (query.width() == 0) {
        keep(hits, i);
      } else {
        peaks
            .computeIfAbsent(
                hits.row(i), row -> new Peaks(query.width(), query.withValue(), this::keep))
            .offer(hits, i);
      }
    }
    peaks.values().removeIf(row -> row.advance(end));
  }

  private void keep(HitList hits, int index) {
    if (query.top() == 0) {
      kept.add(hits, index);
      sorted = false;
    } else {
      best.offer(hits, index);
    }
  }

  /** Says that no more hits will come. */
  void end() {
    peaks.values().removeIf(row -> row.advance(Long.MAX_VALUE));
    if (query.top() > 0) {
      kept = best.hits();
      sorted = false;
    }
  }

  /** Hands over, sorted, the hits that no later sample can change. */
  HitList settled() {
    HitList hits = sorted ? kept : kept.sorted();
    kept = new HitList(query.withValue());
    sorted = true;
    return hits;
  }
}
