package org.overlapsave.internal.device;

import java.nio.ByteBuffer;
import java.util.function.Supplier;
import org.overlapsave.internal.plan.FilterRows;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.Samples;

/**
 * Work for a device, done in order. A call may return before its work is done, unless it says that
 * it waits. One thread at a time uses a queue; the work of different queues overlaps.
 *
 * <p>Host buffers are direct, are used from their position on, and must be left alone until {@link
 * #finish}. Their rows are {@code pitch} samples apart.
 */
public interface Queue extends AutoCloseable {
  /** Transforms filters, and waits. */
  Spectra prepare(Plan plan, FilterRows filters);

  /** Copies {@code count} samples of each row to the device. */
  void write(ByteBuffer from, long pitch, Plane to, int rows, int count);

  /** Copies {@code count} samples of each row to the host. */
  void read(Plane from, int rows, int count, ByteBuffer to, long pitch);

  /** Sets every bit of the first {@code bytes}, a multiple of 4: NaN in either precision. */
  void poison(Memory memory, long bytes);

  /**
   * Stores a span, and writes nothing else. Its filter f of its channel c goes to row c ·
   * channelRows + f of {@code out}; with {@link Feature#SCATTERED}, the filter's entry names the f.
   */
  void convolve(Spectra spectra, Span span, Plane out, int channelRows);

  /**
   * Starts to list the results of a span that are at or above their thresholds. The operation has
   * {@link Feature#DETECT} and real results. A few results just below a threshold may be listed
   * too.
   *
   * @param thresholds one for each of {@link Span#filterCount}
   * @param capacity the most hits to keep
   */
  void detect(Spectra spectra, Span span, double[] thresholds, int capacity);

  /** As {@link #detect}, with the same hits, but through the screen if the plan has one. */
  default void screen(Spectra spectra, Span span, double[] thresholds, int capacity) {
    detect(spectra, span, thresholds, capacity);
  }

  /** {@return the share of the latest {@link #screen} that the exact kernels did} It waits. */
  default double redone() {
    return 1;
  }

  /** Waits for the latest {@link #detect}, and returns what it found. */
  Found found();

  /** Starts to list the sums that are at or above their thresholds, for {@link #found}. */
  void sum(Sums sums, double[] thresholds, int capacity);

  /**
   * Starts to find peaks in rows of floating-point samples.
   *
   * @return what waits, and gives the largest absolute part of each stretch of each row, to six
   *     digits or more; it is good until the next such call
   */
  Supplier<double[]> startPeaks(Plane plane, int rows, int length, Stretches stretches);

  /** As {@link #startPeaks}, and waits. */
  default double[] peaks(Plane plane, int rows, int length, Stretches stretches) {
    return startPeaks(plane, rows, length, stretches).get();
  }

  /**
   * Applies an operation's user step to complex samples, and waits.
   *
   * @param first the number of the first result, which is for sample {@link Step#reach} of y
   */
  Samples applyStep(Operation operation, Samples y, int filter, long first);

  /**
   * Runs {@code work}, which gives this queue kernels ({@link #convolve}, {@link #detect}, {@link
   * #poison}) and does not wait for them, then waits.
   *
   * @return the milliseconds from the first kernel's start to the last one's end, on the device
   */
  double timed(Runnable work);

  /** Waits for all work. */
  void finish();

  /** Waits for all work and frees what the queue holds. */
  @Override
  void close();
}
