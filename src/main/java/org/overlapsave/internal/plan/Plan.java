package org.overlapsave.internal.plan;

import org.overlapsave.model.Method;

/** An operation and the way to compute it: all that a device needs to prepare filters. */
public record Plan(Operation operation, Method method, int convLength) {
  /** A segment yields a multiple of this many samples, so that stores start on a cache line. */
  public static final int ALIGNMENT = 32;

  public static final int SHORTEST = 256;

  /** No device does a longer transform in local memory. */
  public static final int LONGEST_LOCAL = 8192;

  public static final int LONGEST = 1 << 24;

  /** {@return the count rounded up to {@link #ALIGNMENT}: the best pitch for rows that long} */
  public static long aligned(long count) {
    return ceilDiv(count, ALIGNMENT) * ALIGNMENT;
  }

  public static long ceilDiv(long dividend, long divisor) {
    return (dividend + divisor - 1) / divisor;
  }

  public Plan with(Operation other) {
    return new Plan(other, method, convLength);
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

  /** {@return the device memory that one filter's spectrum takes} */
  public long spectrumBytes() {
    return 2L * convLength * operation.precision().bytes();
  }
}
