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

  /** {@return the loudness of blocks that have these peaks} */
  public static Loudness ofBlocks(double[] peaks) {
    double least = SILENCE.least;
    double most = SILENCE.most;
    for (double peak : peaks) {
      least = peak > 0 && peak < least ? peak : least;
      most = Math.max(most, peak);
    }
    return new Loudness(least, most);
  }

  public Loudness and(Loudness other) {
    return new Loudness(Math.min(least, other.least), Math.max(most, other.most));
  }
}
