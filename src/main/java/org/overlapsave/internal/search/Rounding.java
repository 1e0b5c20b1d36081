package org.overlapsave.internal.search;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import org.overlapsave.internal.device.HitList;
import org.overlapsave.internal.plan.Bank;
import org.overlapsave.internal.plan.Step;
import org.overlapsave.model.Precision;

/**
 * How far rounding can move a search's samples. In a segment whose peak is p, a sample of a filter
 * with M taps and the L2 norm ‖h‖ is off by less than ε · p · √M · ‖h‖, which is ε · p times the
 * filter's gain.
 *
 * <p>A <i>level</i> says how small the statistics are that decide a search. It is the logarithm of
 * their amplitude over their filter's gain, since that ratio may be beyond the range of a double.
 */
final class Rounding {
  /** The level at which no rounding matters. */
  static final double ANY = Double.POSITIVE_INFINITY;

  /** Rounding matters from this share of a level on. */
  private static final double SHARE = 0.01;

  /** The peaks of noise are about this many times its median amplitude. */
  private static final double CREST = 3;

  private static final int SAMPLED = 63;
  private static final double LOG_2 = Math.log(2);

  private final Bank bank;
  private final Step step;
  private final double[] logGains;
  private final double mostLogGain;

  Rounding(Bank bank) {
    this.bank = bank;
    this.step = bank.options().step();
    double ofStep = (1 + step.reach()) / Math.abs(step.post().divisor(bank.options().spacing()));
    this.logGains = new double[bank.filters().count()];
    Arrays.setAll(
        logGains,
        f ->
            Math.log(Math.sqrt(bank.filters().length(f)) * ofStep)
                + LOG_2 * bank.filters().logNorm(f));
    this.mostLogGain = DoubleStream.of(logGains).max().orElseThrow();
  }

  /** Nothing is known of what a user's step does to rounding, and a filter of zeros has none. */
  private double level(double statistic, double logGain) {
    return step.user() != null || logGain == Double.NEGATIVE_INFINITY
        ? ANY
        : Math.log(Math.abs(statistic)) / step.degree() - logGain;
  }

  /** {@return the level of a statistic in any filter} */
  double level(double statistic) {
    return level(statistic, mostLogGain);
  }

  /** {@return the lowest level of some thresholds: one for all filters, or one for each} */
  double level(double[] thresholds) {
    double least = ANY;
    for (int f = 0; f < thresholds.length; f++) {
      // No sample can fail to reach a threshold of 0 or less on a power or a magnitude.
      if (thresholds[f] > 0 || (thresholds[f] < 0 && !step.ignoresPhase())) {
        least =
            Math.min(
                least, level(thresholds[f], thresholds.length == 1 ? mostLogGain : logGains[f]));
      }
    }
    return least;
  }

  /**
   * {@return the level of the peaks among hits that no threshold has chosen} If most of the hits
   * are rounding noise, it is too low for the segments that they came from.
   */
  double level(HitList hits) {
    if (hits.size() == 0) {
      return ANY;
    }
    double[] levels =
        new SplittableRandom(1)
            .ints(SAMPLED, 0, hits.size())
            .mapToDouble(i -> level(hits.statistic(i), logGains[bank.filterOf(hits.row(i))]))
            .sorted()
            .toArray();
    return levels[SAMPLED / 2] + Math.log(CREST);
  }

  /** {@return the highest peak that a segment may have without its rounding coming to matter} */
  static double loudest(double level, Precision precision) {
    return Math.exp(level + Math.log(SHARE / precision.epsilon()));
  }

  private double error(int filter, double peak, Precision precision) {
    return Math.exp(Math.log(precision.epsilon()) + Math.log(peak) + logGains[filter]);
  }

  /** {@return a threshold that every true hit reaches, whatever the rounding does to it} */
  double lowered(double threshold, int filter, double peak, Precision precision) {
    double error = error(filter, peak, precision);
    if (step.degree() == 1 || Double.isInfinite(threshold)) {
      return threshold - error;
    }
    double amplitude = Math.pow(Math.max(0, threshold), 1.0 / step.degree());
    return Math.pow(Math.max(0, amplitude - error), step.degree());
  }

  /** {@return whether rounding could be more than its share of a result} */
  boolean doubts(int filter, double statistic, double peak, Precision precision) {
    return SHARE * Math.pow(Math.abs(statistic), 1.0 / step.degree())
        < error(filter, peak, precision);
  }
}
