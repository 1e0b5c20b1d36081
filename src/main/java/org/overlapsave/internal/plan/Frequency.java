package org.overlapsave.internal.plan;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/**
 * The frequency of a shift, as a fraction of a cycle for each sample in 128 bits. That keeps the
 * phase of any sample exact to 2^-64 cycles, which a product of doubles would not.
 */
public record Frequency(long high, long low) {
  public static final Frequency ZERO = new Frequency(0, 0);

  public static Frequency of(double frequency, double rate) {
    BigInteger fraction =
        new BigDecimal(frequency)
            .multiply(new BigDecimal(BigInteger.ONE.shiftLeft(2 * Long.SIZE)))
            .divide(new BigDecimal(rate), 0, RoundingMode.HALF_EVEN)
            .toBigInteger();
    return new Frequency(fraction.shiftRight(Long.SIZE).longValue(), fraction.longValue());
  }

  /** {@return the phase of sample {@code n}, in radians from -π to π} */
  public double phase(long n) {
    long carry = Math.multiplyHigh(n, low) + (low < 0 ? n : 0);
    return (n * high + carry) * 0x1p-63 * Math.PI;
  }

  /** Multiplies the complex number at {@code pairs[at]} by exp(-i · phase(n)). */
  public void turnBack(double[] pairs, int at, long n) {
    double phase = phase(n);
    double cos = Math.cos(phase);
    double sin = Math.sin(phase);
    double re = pairs[at];
    pairs[at] = re * cos + pairs[at + 1] * sin;
    pairs[at + 1] = pairs[at + 1] * cos - re * sin;
  }
}
