package org.overlapsave.analysis;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;

/** A figure and half the width of its 95% interval. Either is NaN if it is not known. */
public record Estimate(double value, double error) {
  static final Estimate NONE = new Estimate(Double.NaN, Double.NaN);

  /** A figure whose interval is wider than this share of it, on each side, says little. */
  static final double MOST_NOISE = 0.05;

  /**
   * One figure in twenty lies outside its 95% interval by chance, which is too many for a claim
   * about one of hundreds. Twice the interval of a difference is about its 99.9% interval, whether
   * each side has two samples or many.
   */
  public static final double SURE = 2;

  private static final int NOISE_DIGITS = 3;
  private static final double CONFIDENCE = 0.95;

  /** Finding a quantile takes longer than timing a small point. */
  private static final Map<List<Number>, Double> QUANTILES = new ConcurrentHashMap<>();

  /** {@return the mean of independent samples} */
  public static Estimate mean(double... samples) {
    return new Estimate(
        Arrays.stream(samples).average().orElse(Double.NaN), halfWidth(samples, CONFIDENCE));
  }

  /** Returns half the width of Student's interval for the samples' mean. */
  static double halfWidth(double[] samples, double confidence) {
    int n = samples.length;
    if (n < 2) {
      return Double.NaN;
    }
    double quantile =
        QUANTILES.computeIfAbsent(
            List.of(n, confidence),
            key -> new TDistribution(n - 1.0).inverseCumulativeProbability((1 + confidence) / 2));
    return quantile * Math.sqrt(StatUtils.variance(samples) / n);
  }

  /**
   * Returns the geometric mean of the figures that are known. A round can shift all cases alike, so
   * their relative errors are averaged, and do not shrink with their number.
   */
  static Estimate geometricMean(Stream<Estimate> figures) {
    List<Estimate> known = figures.filter(Estimate::known).toList();
    double mean =
        Math.exp(known.stream().mapToDouble(f -> Math.log(f.value)).average().orElse(Double.NaN));
    return new Estimate(
        mean, mean * known.stream().mapToDouble(Estimate::noise).average().orElse(Double.NaN));
  }

  boolean known() {
    return Double.isFinite(value);
  }

  /** {@return the error as a share of the value} */
  public double noise() {
    return error / value;
  }

  /** {@return whether the interval is too wide for the figure to say much} */
  public boolean tooNoisy() {
    return Csv.round(noise(), NOISE_DIGITS) > MOST_NOISE;
  }

  /** The two figures are independent, so their relative errors add in squares. */
  Estimate over(Estimate divisor) {
    double ratio = value / divisor.value;
    return new Estimate(ratio, ratio * Math.hypot(noise(), divisor.noise()));
  }

  Estimate times(double factor) {
    return new Estimate(value * factor, error * factor);
  }
}
