package org.overlapsave.io;

import org.overlapsave.model.InputException;
import org.overlapsave.model.Samples;

/** The largest finite number seen so far, which decides whether single precision holds them all. */
final class Peak {
  private final String unit;
  private double size;
  private long place;
  private long seen;

  /** Places are counted in {@code unit}: lines or samples. */
  Peak(String unit) {
    this.unit = unit;
  }

  void see(double number, long where) {
    if (Math.abs(number) > size && Double.isFinite(number)) {
      size = Math.abs(number);
      place = where;
    }
  }

  /** Takes the samples that follow those seen so far. */
  void see(Samples samples) {
    for (int i = 0, length = samples.length(); i < length; i++) {
      see(samples.re(i), seen + i);
      see(samples.im(i), seen + i);
    }
    seen += samples.length();
  }

  boolean tooLarge() {
    return Float.isInfinite((float) size);
  }

  /**
   * Small numbers beside a normal one may round to zero, as in the tail of a Gaussian: they lose no
   * more than the normal one does.
   */
  void requireSingle(String file, String what) {
    if (tooLarge() || (size > 0 && size < Float.MIN_NORMAL)) {
      throw new InputException(
          "%s, %s %d: the largest number of %s, %s in size, is too %s for single precision;"
              + " give --precision double",
          file, unit, place, what, size, size > 1 ? "large" : "small");
    }
  }
}
