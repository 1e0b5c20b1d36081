package org.overlapsave.internal.plan;

import org.overlapsave.model.Method;

/**
 * An operation and the way to compute it: all that a device needs to prepare filters.
 *
 * @param screenLength the length of the transforms that may screen a search first, or 0 for none
 */
public record Plan(Operation operation, Method method, int convLength, int screenLength) {
  /** A segment yields a multiple of this many samples, so that stores start on a cache line. */
  public static final int ALIGNMENT = 32;

  public static final int SHORTEST = 256;

  /** No device does a longer transform in local memory. */
  public static final int LONGEST_LOCAL = 8192;

  public static final int LONGEST = 1 << 24;

  public static final int SHORTEST_SCREEN = 1 << 12;
  public static final int LONGEST_SCREEN = 1 << 19;

  public Plan(Operation operation, Method method, int convLength) {
    this(operation, method, convLength, 0);
  }

  /** {@return the count rounded up to {@link #ALIGNMENT}: the best pitch for rows that long} */
  public static long aligned(long count) {
    return ceilDiv(count, ALIGNMENT) * ALIGNMENT;
  }

  public static long ceilDiv(long dividend, long divisor) {
    return (dividend + divisor - 1) / divisor;
  }

  public Plan with(Operation other) {
    return new Plan(other, method, convLength, screenLength);
  }

  public Plan withScreen(int length) {
    return new Plan(operation, method, convLength, length);
  }

  public boolean screened() {
    return screenLength > 0;
  }

  /** {@return the plan without its screen} */
  public Plan exact() {
    return screened() ? withScreen(0) : this;
  }

  /**
   * {@return what it costs to redo a transform for one filter, over its share of a whole search} It
   * needs a forward transform of its own, which a split transform hides behind its memory traffic.
   */
  public double redoCost() {
    return method == Method.SHARED ? 2.8 : 1.3;
  }

  /** {@return the samples at the start of a segment that are dropped} */
  public int overlap() {
    return (int) Math.min(LONGEST, aligned(operation.history()));
  }

  /** {@return the new samples that a segment yields, before decimation} */
  public int hop() {
    return convLength - overlap();
  }

  /** {@return the samples of a row that one complex transform yields, before decimation} */
  public int stride() {
    return operation.riders() * hop();
  }

  /** {@return the complex transforms, for each filter, that yield {@code count} output samples} */
  public int transforms(long count) {
    return (int) Math.min(Integer.MAX_VALUE, ceilDiv(operation.extent(count), stride()));
  }

  /** {@return the most output samples that some transforms yield; the reverse of the above} */
  public long samples(long transforms) {
    return ceilDiv(transforms * stride(), operation.decimation());
  }

  /** {@return the device memory that one filter takes, with its entry and its screen's spectrum} */
  public long filterBytes() {
    return spectrumBytes()
        + FilterRows.ENTRY_BYTES
        + (screened() ? (screenLength + 1L) * Float.BYTES : 0);
  }

  /**
   * {@return the device memory for some filters and the twiddles, each table as long as a spectrum}
   */
  public long bankBytes(long filters) {
    return filters * filterBytes()
        + 2L * (convLength + screenLength) * operation.precision().bytes();
  }

  /** {@return the device memory that one filter's spectrum takes} */
  public long spectrumBytes() {
    return 2L * convLength * operation.precision().bytes();
  }
}
