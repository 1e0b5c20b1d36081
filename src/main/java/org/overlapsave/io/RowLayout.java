package org.overlapsave.io;

/**
 * How samples make rows: channels, filters or rows of output.
 *
 * @param length the samples in each row, or {@link #UNKNOWN} until a pipe has ended
 * @param interleaved whether the rows take turns sample by sample, or follow each other whole
 */
record RowLayout(Encoding encoding, int rows, long length, boolean interleaved) {
  static final long UNKNOWN = -1;

  RowLayout {
    interleaved &= rows > 1;
  }

  static RowLayout single(Encoding encoding, long length) {
    return new RowLayout(encoding, 1, length, false);
  }

  long samples() {
    return Math.multiplyExact(length, rows);
  }

  long bytes() {
    return Math.multiplyExact(samples(), encoding.bytes());
  }

  /** {@return the size of one sample of every row} */
  long frameBytes() {
    return (long) rows * encoding.bytes();
  }

  /** {@return whether reading in order gives all rows' samples in the order of time} */
  boolean inTimeOrder() {
    return interleaved || rows == 1;
  }

  RowLayout withLength(long samples) {
    return new RowLayout(encoding, rows, samples, interleaved);
  }
}
