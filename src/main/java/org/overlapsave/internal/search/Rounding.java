package org.overlapsave.internal.search;

import org.overlapsave.internal.plan.Bank;
import org.overlapsave.internal.plan.Step;
import org.overlapsave.model.Precision;

/**
 * How far rounding can move a search's samples. In a segment whose peak is p, a sample of a filter
 * with M taps and the L2 norm ‖h‖ is off by less than ε · p · √M · ‖h‖. Sizes here are amplitudes,
 * and are kept as logarithms, since their products may be beyond the range of a double.
 */
final class Rounding {
  /** Rounding matters from this share of a threshold on. */
  private static final double SHARE = 0.01;

  private static final double LOG_2 = Math.log(2);

  private final Bank bank;
  private final Step step;
  private final double[] thresholds;

  /** The lowest of the filters' thresholds over their gains. */
  private final double logLevel;

  Rounding(Bank bank, double[] thresholds) {
    this.bank = bank;
    this.step = bank.options().step();
    this.thresholds = thresholds;
    double least = Double.POSITIVE_INFINITY;
    for (int f = 0; f < thresholds.length && step.user() == null; f++) {
      // No sample can fail to reach a threshold of 0 or less on a power or a magnitude.
      if (thresholds[f] > 0 || (thresholds[f] < 0 && !step.ignoresPhase())) {
        least = Math.min(least, Math.log(Math.abs(thresholds[f])) / step.degree() - logGain(f));
      }
    }
    this.logLevel = least;
  }

  private double logGain(int filter) {
    double ofStep = (1 + step.reach()) / Math.abs(step.post().divisor(bank.options().spacing()));
    return Math.log(Math.sqrt(bank.filters().length(filter)) * ofStep)
        + LOG_2 * bank.filters().logNorm(filter);
  }

  /** {@return the highest peak that a segment may have without its rounding coming to matter} */
  double loudest(Precision precision) {
    return Math.exp(logLevel + Math.log(SHARE / precision.epsilon()));
  }

  private double error(int filter, double peak, Precision precision) {
    return Math.exp(Math.log(precision.epsilon()) + Math.log(peak) + logGain(filter));
  }

  /** {@return a threshold that every true hit reaches, whatever the rounding does to it} */
  double lowered(int filter, double peak, Precision precision) {
    double error = error(filter, peak, precision);
    if (step.degree() == 1 || Double.isInfinite(thresholds[filter])) {
      return thresholds[filter] - error;
    }
    double amplitude = Math.pow(Math.max(0, thresholds[filter]), 1.0 / step.degree());
    return Math.pow(Math.max(0, amplitude - error), step.degree());
  }

  /** {@return whether rounding could be more than its share of a result} */
  boolean doubts(int filter, double statistic, double peak, Precision precision) {
    return SHARE * Math.pow(Math.abs(statistic), 1.0 / step.degree())
        < error(filter, peak, precision);
  }
}
