package org.overlapsave.internal.search;

import org.overlapsave.internal.plan.Tile;

/**
 * Part {@code index} of a search in {@code count} parts. The cut depends on the output's shape
 * alone, so parts may run on different devices.
 */
public record Share(int index, int count) {
  public static final Share WHOLE = new Share(0, 1);

  /** {@return the part of the output whose hits are this share's} */
  Tile of(Tile output) {
    if (output.channels() >= count) {
      int first = (int) start(index, output.channels());
      return output.withChannels(first, (int) start(index + 1, output.channels()) - first);
    }
    return output.between(start(index, output.count()), start(index + 1, output.count()));
  }

  private long start(int part, long total) {
    return total / count * part + total % count * part / count;
  }
}
