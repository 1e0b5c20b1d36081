package org.overlapsave.analysis;

import java.util.List;
import java.util.stream.Stream;
import org.overlapsave.sweep.Case;

/**
 * Where {@code fft} overtakes {@code shared} as filters grow longer, all else being equal. Only
 * cases that both methods ran count. A length that does not exist is NaN.
 *
 * @param longest the case with the most taps
 * @param from the fewest taps from which {@code fft} is faster at every length
 * @param firstFftWin the fewest taps at which it is faster
 * @param lastSharedWin the most taps at which it is not
 */
record Crossover(Case longest, double from, double firstFftWin, double lastSharedWin) {

  /** Returns one for each signal length and filter count of one variant's sorted cases. */
  static Stream<Crossover> all(List<CaseResult> cases) {
    return CaseResult.by(
            Dimension.SIGNAL_LENGTH, cases.stream().filter(CaseResult::hasBoth).toList())
        .values()
        .stream()
        .flatMap(sameSignal -> CaseResult.by(Dimension.FILTER_COUNT, sameSignal).values().stream())
        .map(Crossover::of);
  }

  private static Crossover of(List<CaseResult> byTaps) {
    double from = Double.NaN;
    double firstFftWin = Double.NaN;
    double lastSharedWin = Double.NaN;
    for (CaseResult result : byTaps) {
      int taps = result.of().filterLength();
      if (result.speedup() < 1) {
        from = Double.isNaN(from) ? taps : from;
        firstFftWin = Double.isNaN(firstFftWin) ? taps : firstFftWin;
      } else {
        from = Double.NaN;
        lastSharedWin = taps;
      }
    }
    return new Crossover(byTaps.get(byTaps.size() - 1).of(), from, firstFftWin, lastSharedWin);
  }
}
