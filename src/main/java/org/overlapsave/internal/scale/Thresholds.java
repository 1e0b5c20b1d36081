package org.overlapsave.internal.scale;

import org.overlapsave.model.Precision;

/** Thresholds as kernels compare them. */
public final class Thresholds {
  private Thresholds() {}

  /**
   * {@return the least number of a precision that reaches a threshold} One above zero is a normal
   * number, which no device takes for zero.
   */
  public static double roundedUp(double threshold, Precision precision) {
    double least = threshold > 0 ? Math.max(threshold, RangeCheck.smallest(precision)) : threshold;
    if (precision == Precision.DOUBLE) {
      return least;
    }
    return (float) least < least ? Math.nextUp((float) least) : (float) least;
  }

  /** {@return a number for each threshold or, for a scaled launch, a mantissa and an exponent} */
  public static double[] forKernels(double[] thresholds, Precision precision, boolean scaled) {
    double[] numbers = new double[(scaled ? 2 : 1) * thresholds.length];
    for (int i = 0; i < thresholds.length; i++) {
      if (scaled) {
        int exponent = Scaling.exponent(thresholds[i]);
        numbers[2 * i] = roundedUp(Math.scalb(thresholds[i], -exponent), precision);
        numbers[2 * i + 1] = exponent;
      } else {
        numbers[i] = roundedUp(thresholds[i], precision);
      }
    }
    return numbers;
  }
}
