package org.overlapsave;

/**
 * A sample that a search selected.
 *
 * @param channel its channel, from 0
 * @param harmonics how many harmonics its value is the sum of: 1 without {@link Search#harmonics}
 * @param filter its filter, from 0
 * @param shift the frequency that the signal was shifted by, or 0
 * @param sample its index in that row of output
 * @param value the statistic there
 * @param re the real part of the convolved sample, or NaN without {@link Search#withValue}
 * @param im its imaginary part, likewise
 */
public record Hit(
    int channel,
    int harmonics,
    int filter,
    double shift,
    long sample,
    double value,
    double re,
    double im) {
  /** Makes a hit of a signal with one channel and no shift. */
  public Hit(int filter, long sample, double value) {
    this(0, 1, filter, 0, sample, value, Double.NaN, Double.NaN);
  }
}
