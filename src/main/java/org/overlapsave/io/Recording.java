package org.overlapsave.io;

import java.math.BigDecimal;

/**
 * What a file says about its samples in time and frequency. Either is NaN if it does not say.
 *
 * @param rate samples in a second
 * @param frequency the frequency in hertz that was moved to 0
 */
public record Recording(double rate, double frequency) {
  public static final Recording UNKNOWN = new Recording(Double.NaN, Double.NaN);

  public boolean hasRate() {
    return !Double.isNaN(rate);
  }

  /** {@return the number without an exponent or a needless fraction} */
  static String plain(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }
}
