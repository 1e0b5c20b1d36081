package org.overlapsave.io;

import java.util.Arrays;

/**
 * Where a file's samples lie among its headers.
 *
 * <p>From sample byte {@code starts[i]} on, a byte lies {@code gaps[i]} further into the file.
 */
final class Extents {
  private final long[] starts;
  private final long[] gaps;

  /** The starts rise strictly, from 0. */
  Extents(long[] starts, long[] gaps) {
    this.starts = starts;
    this.gaps = gaps;
  }

  static Extents after(long headerBytes) {
    return new Extents(new long[] {0}, new long[] {headerBytes});
  }

  /** {@return the place in the file of a byte of samples} */
  long position(long sampleByte) {
    return sampleByte + gaps[extent(sampleByte)];
  }

  /** {@return how many bytes of samples follow each other from there on} */
  long unbroken(long sampleByte) {
    int next = extent(sampleByte) + 1;
    return next < starts.length ? starts[next] - sampleByte : Long.MAX_VALUE;
  }

  private int extent(long sampleByte) {
    int found = Arrays.binarySearch(starts, sampleByte);
    return found >= 0 ? found : -found - 2;
  }
}
