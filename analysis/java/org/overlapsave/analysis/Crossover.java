package org.overlapsave.analysis;

import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.overlapsave.sweep.Case;
import org.overlapsave.sweep.MethodName;

/**
 * Where a rival overtakes a method as filters grow longer, all else being equal. Only cases that
 * both ran count. A length that does not exist is NaN.
 *
 * @param longest the case with the most taps
 * @param from the fewest taps from which the rival is faster at every length
 * @param firstLoss the fewest taps at which it is faster
 * @param lastWin the most taps at which it is not
 */
record Crossover(Case longest, double from, double firstLoss, double lastWin) {

  /** Returns one for each series of sorted cases that differ only in their taps. */
  static Stream<Crossover> all(List<CaseResult> cases, MethodName method, MethodName rival) {
    List<CaseResult> both = cases.stream().filter(c -> c.speedup(method, rival).known()).toList();
    return new TreeMap<>(Results.group(both, result -> withoutTaps(result.of())))
        .values().stream().map(byTaps -> of(byTaps, method, rival));
  }

  /** Returns whether the method leads with fewer taps, and the rival for good with more. */
  boolean changesLead() {
    return lastWin < from;
  }

  private static Case withoutTaps(Case of) {
    return new Case(
        of.variant(), of.precision(), of.signalLength(), 0, of.filterCount(), of.channelCount());
  }

  private static Crossover of(List<CaseResult> byTaps, MethodName method, MethodName rival) {
    double from = Double.NaN;
    double firstLoss = Double.NaN;
    double lastWin = Double.NaN;
    for (CaseResult result : byTaps) {
      int taps = result.of().filterLength();
      if (result.ms(rival) < result.ms(method)) {
        from = Double.isNaN(from) ? taps : from;
        firstLoss = Double.isNaN(firstLoss) ? taps : firstLoss;
      } else {
        from = Double.NaN;
        lastWin = taps;
      }
    }
    return new Crossover(byTaps.get(byTaps.size() - 1).of(), from, firstLoss, lastWin);
  }
}
