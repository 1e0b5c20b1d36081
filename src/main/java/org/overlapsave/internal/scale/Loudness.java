package org.overlapsave.internal.scale;

/**
 * How loud samples are. A block is a run of a few thousand, and its peak is its largest part.
 *
 * @param least the lowest peak of a block that is not silent, or infinity if all are
 * @param most the highest peak
 */
public record Loudness(double least, double most) {
  public static final Loudness SILENCE = new Loudness(Double.POSITIVE_INFINITY, 0);

  /** What integer samples can be. */
  public static final Loudness INTEGERS = new Loudness(0x1p-15, 1);

  public static Loudness of(double peak) {
    return peak == 0 ? SILENCE : new Loudness(peak, peak);
  }

  public Loudness and(Loudness other) {
    return new Loudness(Math.min(least, other.least), Math.max(most, other.most));
  }
}
