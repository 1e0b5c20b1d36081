package org.overlapsave.internal.run;

import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.stream.IntStream;
import org.overlapsave.model.Post;
import org.overlapsave.model.Precision;

/**
 * Keeps the arithmetic clear of overflow and underflow. A filter or a piece of signal whose size
 * would take it near either is divided by a power of two, its shift, which is exact. The shifts are
 * undone in the results. Ordinary data has no shift and so costs nothing.
 */
final class Range {
  /** The bits kept free at both ends: a sum gains up to 26, and a tap is divided by up to 2^24. */
  private static final int HEADROOM = 37;

  /** Before a square: a result gains up to 16 bits, and 24 below its typical size still count. */
  private static final int HEADROOM_OF_ROOT = 28;

  /** How one piece of signal is scaled. The gain includes the derivative's divisor. */
  record Scale(double peak, double gain, int shift) {}

  private final Post post;
  private final int maxExponent;
  private final int limit;
  private final double mantissa;
  private final int gainExponent;
  private final int[] filterShifts;
  private final boolean filtersShifted;
  private final IntSummaryStatistics sizes;

  Range(Taps taps, Precision precision, Post post, double step) {
    this.post = post;
    maxExponent = precision == Precision.SINGLE ? Float.MAX_EXPONENT : Double.MAX_EXPONENT;
    limit =
        switch (post) {
          case VALUE, DERIVATIVE -> maxExponent - HEADROOM;
          case POWER, MAGNITUDE -> maxExponent / 2 - HEADROOM_OF_ROOT;
        };
    boolean divides = post == Post.DERIVATIVE;
    mantissa = divides ? 1 / Math.scalb(step, -exponent(step)) : 1;
    gainExponent = divides ? -exponent(step) - 1 : 0;
    int[] shifts = new int[taps.count()];
    Arrays.setAll(shifts, f -> Math.abs(taps.size(f)) > limit ? taps.size(f) : 0);
    filterShifts = shifts;
    filtersShifted = Arrays.stream(shifts).anyMatch(shift -> shift != 0);
    sizes =
        IntStream.range(0, shifts.length).map(f -> taps.size(f) - shifts[f]).summaryStatistics();
  }

  /** As {@link Math#getExponent}, but also right for subnormal numbers. */
  static int exponent(double value) {
    return Math.abs(value) < Double.MIN_NORMAL
        ? Math.getExponent(value * 0x1p64) - 64
        : Math.getExponent(value);
  }

  int[] filterShifts() {
    return filterShifts;
  }

  Scale scale(double peak) {
    if (peak == 0) {
      return new Scale(0, 1, 0);
    }
    int size = exponent(peak) + gainExponent;
    boolean comfortable =
        Math.abs(size) <= maxExponent - HEADROOM
            && size + sizes.getMin() >= -limit
            && size + sizes.getMax() <= limit;
    int wanted = comfortable ? gainExponent : -exponent(peak);
    // The gain must itself be a normal number.
    int applied = Math.max(2 - maxExponent, Math.min(maxExponent, wanted));
    return new Scale(peak, Math.scalb(mantissa, applied), gainExponent - applied);
  }

  /** {@return whether the device's results are the true ones} */
  boolean plain(Scale scale) {
    return scale.shift() == 0 && !filtersShifted;
  }

  /** {@return the power of two that turns the device's results for a filter into the true ones} */
  int undo(Scale scale, int filter) {
    return post.degree() * (scale.shift() + filterShifts[filter]);
  }

  /** Undoes the shifts in one result. What is not zero stays so, for {@link Extent} to see. */
  double undo(Scale scale, int filter, double value) {
    double result = Math.scalb(value, undo(scale, filter));
    return result == 0 && value != 0 ? Math.copySign(Double.MIN_VALUE, value) : result;
  }
}
