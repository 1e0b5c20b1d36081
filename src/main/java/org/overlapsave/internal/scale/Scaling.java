package org.overlapsave.internal.scale;

import java.util.IntSummaryStatistics;
import java.util.function.IntToDoubleFunction;
import org.overlapsave.model.Precision;

/**
 * Keeps the arithmetic clear of overflow and underflow, by powers of two, which change no digit.
 *
 * <p>A filter that is tiny or huge is divided by a power of two before it is transformed. Where the
 * signal is, or the products would be, the launch is <i>scaled</i>: the device finds the peak of
 * each segment, divides the segment by that peak's power of two, and multiplies the results by both
 * powers after the post-processing. Ordinary data takes kernels that have none of this.
 *
 * <p>Take the power of a signal of 1e-6 that has one sample of 1e18. The spike's square is near the
 * largest float, so the launch is scaled. The spike's segment is divided by 2^59 and its powers are
 * multiplied by 2^118. The other segments are multiplied by 2^20, so they lose nothing to the
 * spike.
 */
public final class Scaling {
  /** The bits kept free at both ends: a sum gains up to 26, and a tap is divided by up to 2^24. */
  private static final int HEADROOM = 37;

  /** Before a square: a result gains up to 16 bits, and 24 below its typical size still count. */
  private static final int HEADROOM_OF_ROOT = 28;

  private final int linearLimit;
  private final int limit;
  private final Scale plain;
  private final Scale scaled;
  private final int[] filterExponents;
  private final IntSummaryStatistics sizes = new IntSummaryStatistics();

  /**
   * Works out the scaling for a bank.
   *
   * @param logNorms the binary logarithm of each filter's L2 norm
   * @param squares whether the post-processing squares the samples
   * @param divisor what the results are to be divided by
   */
  public Scaling(
      Precision precision,
      int filters,
      IntToDoubleFunction logNorms,
      boolean squares,
      double divisor) {
    linearLimit = maxExponent(precision) - HEADROOM;
    limit = squares ? maxExponent(precision) / 2 - HEADROOM_OF_ROOT : linearLimit;
    plain = Scale.plain(1 / divisor);
    scaled = new Scale(1 / Math.scalb(divisor, -exponent(divisor)), -exponent(divisor), true);
    filterExponents = new int[filters];
    for (int f = 0; f < filters; f++) {
      double logNorm = logNorms.applyAsDouble(f);
      int size = Double.isFinite(logNorm) ? (int) Math.floor(logNorm) : 0;
      filterExponents[f] = Math.abs(size) > limit ? size : 0;
      sizes.accept(size);
    }
  }

  private static int maxExponent(Precision precision) {
    return precision == Precision.SINGLE ? Float.MAX_EXPONENT : Double.MAX_EXPONENT;
  }

  /** As {@link Math#getExponent}, but also right for subnormal numbers. */
  public static int exponent(double value) {
    return Math.abs(value) < Double.MIN_NORMAL
        ? Math.getExponent(value * 0x1p64) - 64
        : Math.getExponent(value);
  }

  /** {@return a value times 2 to a power; what is not zero stays so, for a range check to see} */
  public static double unscaled(double value, int exponent) {
    double result = Math.scalb(value, exponent);
    return result == 0 && value != 0 ? Math.copySign(Double.MIN_VALUE, value) : result;
  }

  /** {@return the power of two that a filter's taps are divided by} */
  public int filterExponent(int filter) {
    return filterExponents[filter];
  }

  /** {@return how to launch on samples that are stored in a precision} */
  public Scale scale(Loudness loudness, Precision stored) {
    if (sizes.getMin() < -limit
        || sizes.getMax() > limit
        || Math.abs(scaled.exponent()) > linearLimit) {
      return scaled;
    }
    if (loudness.most() == 0) {
      return plain;
    }
    int least = exponent(loudness.least());
    int most = exponent(loudness.most());
    int gain = scaled.exponent();
    boolean comfortable =
        least >= HEADROOM - maxExponent(stored)
            && least + gain >= -linearLimit
            && most + gain <= linearLimit
            && least + gain + sizes.getMin() >= -limit
            && most + gain + sizes.getMax() <= limit;
    return comfortable ? plain : scaled;
  }
}
