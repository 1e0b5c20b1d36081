package org.overlapsave.internal.scale;

/**
 * The gain of a launch, and whether it must be kept in range. The whole gain, which includes a
 * derivative's divisor, is {@code gain} times 2 to the power {@code exponent}.
 *
 * @param scaled whether each segment is divided by a power of two; if not, the exponent is 0
 */
public record Scale(double gain, int exponent, boolean scaled) {
  /** {@return the scale of ordinary data} */
  public static Scale plain(double gain) {
    return new Scale(gain, 0, false);
  }
}
