package org.overlapsave.internal.device;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Supplier;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.Samples;

/**
 * Work for a device, done in order. A call may return before its work is done, unless it says that
 * it waits. One thread at a time uses a queue; the work of different queues overlaps.
 *
 * <p>Host buffers are direct, are used from their position on, and must be left alone until {@link
 * #finish}.
 */
public interface Queue extends AutoCloseable {
  /** Transforms filters of the plan's length, in either precision, and waits. */
  Spectra prepare(Plan plan, List<Samples> filters);

  /** Copies the remaining bytes of {@code from} to the device. */
  void write(ByteBuffer from, Memory to, long offsetBytes);

  /** Copies {@code count} samples of each row to the host, where rows are {@code pitch} apart. */
  void read(Plane from, int rows, int count, ByteBuffer to, long pitch);

  /** Sets every bit of the first {@code bytes}, a multiple of 4: NaN in either precision. */
  void poison(Memory memory, long bytes);

  /** Stores a span: its first filter goes to row 0 of {@code out}. Nothing else is written. */
  void convolve(Spectra spectra, Span span, Plane out);

  /**
   * Finds the samples of a span that are at or above their filter's threshold. The job's output
   * must be real. The supplier waits, and must be called before this queue's next detection.
   *
   * @param thresholds one for each filter of the span; rounded to the job's precision
   * @param capacity the most hits to keep
   */
  Supplier<Found> detect(Spectra spectra, Span span, double[] thresholds, int capacity);

  /**
   * Multiplies {@code count} samples of row r by 2 to the power {@code exponents[r]}, and waits.
   *
   * @return for each row, the largest absolute value of a part before scaling
   */
  double[] rescale(Plane plane, int count, int[] exponents);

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
