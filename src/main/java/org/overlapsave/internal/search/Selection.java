package org.overlapsave.internal.search;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.overlapsave.internal.device.HitList;

/**
 * Takes a search's hits window by window, and keeps the peaks, then the K largest. Raising the
 * thresholds to the K-th best so far is safe for peaks too, since a hit can only be hidden by a
 * better one.
 */
final class Selection {
  /** The hits that wait for their window's end are thinned when there are this many. */
  private static final int MOST_WAITING =
      (int) Math.min(1 << 21, Runtime.getRuntime().maxMemory() / 1024);

  private static final int SAMPLED = 101;

  private final Neighbourhood around;
  private final int top;
  private final Top best;
  private HitList kept;

  /** The hits that are not settled, and those before them that may hide one. */
  private HitList waiting;

  /** How many of those were left when they were last thinned. */
  private int thin;

  /** No peak before this sample is still to be kept. */
  private long settled;

  /** No hit before this sample can still turn out to be a peak. */
  private long due = Long.MAX_VALUE;

  /** Peaks from this sample on belong to another shard. */
  private long end = Long.MAX_VALUE;

  Selection(Neighbourhood around, int top, boolean withValue) {
    this.around = around;
    this.top = top;
    this.best = new Top(top, withValue);
    this.kept = new HitList(withValue);
    this.waiting = new HitList(withValue);
  }

  Top best() {
    return best;
  }

  /** Starts on rows that it has not had, and whose peaks count between two samples. */
  void startRows(long from, long to) {
    settled = from;
    end = to;
  }

  /** Takes over a list of hits of a window, in any order. It may cut the window short. */
  void offer(HitList hits, Window window) {
    if (around.isEmpty()) {
      keep(hits);
      return;
    }
    if (hits.size() > 0) {
      due = Math.min(due, window.from());
      waiting = joined(waiting, hits);
    }
    if (waiting.size() >= Math.max(MOST_WAITING, 2 * thin)) {
      Peaks.thin(waiting, around);
      halveIfCrowded(window);
      thin = waiting.size();
    }
  }

  private void halveIfCrowded(Window window) {
    int[] own =
        IntStream.range(0, waiting.size())
            .filter(i -> waiting.sample(i) >= window.from())
            .toArray();
    if (own.length > MOST_WAITING / 2) {
      // Drawn at random, since even steps could meet every row at the same sample.
      long[] samples =
          new SplittableRandom(1)
              .ints(SAMPLED, 0, own.length)
              .mapToLong(i -> waiting.sample(own[i]))
              .sorted()
              .toArray();
      window.cut(samples[SAMPLED / 2]);
      cut(window);
    }
  }

  /** Drops the hits that a window has lost by being cut short. */
  void cut(Window window) {
    waiting.retain(i -> waiting.sample(i) < window.to());
  }

  /** Says that it has had all the hits before sample {@code known}. */
  void advance(long known) {
    long sure = known - around.width();
    if (due >= sure) {
      return;
    }
    HitList peaks = new Peaks(waiting, around).all();
    due = Long.MAX_VALUE;
    for (int i = 0; i < peaks.size(); i++) {
      due = peaks.sample(i) < sure ? due : Math.min(due, peaks.sample(i));
    }
    peaks.retain(i -> peaks.sample(i) >= settled && peaks.sample(i) < Math.min(sure, end));
    keep(peaks);
    settled = Math.max(settled, sure);
    waiting.retain(i -> waiting.sample(i) >= sure - around.width());
    Peaks.thin(waiting, around);
    thin = waiting.size();
  }

  /** Says that the rows have no more hits. */
  void endRows() {
    advance(Long.MAX_VALUE);
    waiting.truncate(0);
    thin = 0;
  }

  private void keep(HitList hits) {
    if (top == 0) {
      kept = joined(kept, hits);
      return;
    }
    for (int i = 0; i < hits.size(); i++) {
      best.offer(hits, i);
    }
  }

  private static HitList joined(HitList first, HitList second) {
    if (first.size() == 0) {
      return second;
    }
    first.addAll(second);
    return first;
  }

  /** {@return the hits that are kept so far, in no order} */
  HitList hits() {
    return top == 0 ? kept : best.hits();
  }

  /** Hands over, in no order, the hits that no later sample can change. */
  HitList take(boolean last) {
    HitList hits = last ? hits() : kept;
    kept = new HitList(hits.withValues());
    return hits;
  }
}
