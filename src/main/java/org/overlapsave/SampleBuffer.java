package org.overlapsave;

import java.util.Objects;
import java.util.Set;
import org.overlapsave.internal.run.Pipeline;
import org.overlapsave.internal.run.Signal;
import org.overlapsave.internal.run.Target;
import org.overlapsave.model.InputException;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/**
 * Rows of samples in memory that a bank allocated: one row for a signal, or one for each filter's
 * output. It lasts until it or its bank is closed, and any use after that throws {@link
 * IllegalStateException}.
 *
 * <p>As with an array, threads may read it at once, but a write must not overlap another use of the
 * same samples. Closing is safe at any time: uses in progress finish first.
 */
public abstract sealed class SampleBuffer implements AutoCloseable
    permits PinnedBuffer, DeviceBuffer {
  final Pipeline pipeline;
  private final Set<SampleBuffer> owner;
  private final SampleType type;
  private final int rows;
  private final int length;
  private int uses;
  private boolean closed;

  SampleBuffer(Pipeline pipeline, Set<SampleBuffer> owner, SampleType type, int rows, int length) {
    if (rows < 1 || length < 1) {
      throw new InputException("a buffer of %d rows of %d samples would be empty", rows, length);
    }
    this.pipeline = pipeline;
    this.owner = owner;
    this.type = type;
    this.rows = rows;
    this.length = length;
  }

  /** {@return the type of each sample} */
  public final SampleType type() {
    return type;
  }

  /** {@return the number of rows} */
  public final int rows() {
    return rows;
  }

  /** {@return the samples in each row} */
  public final int length() {
    return length;
  }

  /** Copies samples of this buffer's type into a row, from {@code position} on. */
  public final void write(int row, int position, Samples from) {
    check(row, position, from);
    try (Use use = new Use()) {
      copyIn(row, position, from);
    }
  }

  /** Fills samples of this buffer's type from a row, from {@code position} on. */
  public final void read(int row, int position, Samples into) {
    check(row, position, into);
    try (Use use = new Use()) {
      copyOut(row, position, into);
    }
  }

  /** {@return a whole row, in a new array} */
  public final Samples read(int row) {
    Samples samples = HostRows.allocate(type, 1, length).get(0);
    read(row, 0, samples);
    return samples;
  }

  private void check(int row, int position, Samples samples) {
    Objects.checkIndex(row, rows);
    Objects.checkFromIndexSize(position, samples.length(), length);
    if (samples.type() != type) {
      throw new InputException(
          "the buffer holds %s samples, not %s", type.label(), samples.type().label());
    }
  }

  abstract void copyIn(int row, int position, Samples from);

  abstract void copyOut(int row, int position, Samples into);

  abstract Signal signal();

  abstract Target target();

  abstract void free();

  final Use useOn(Pipeline user) {
    if (!user.device().equals(pipeline.device())) {
      throw new InputException(
          "the buffer belongs to %s, but the bank runs on %s",
          pipeline.device().info().name(), user.device().info().name());
    }
    return new Use();
  }

  /** Frees the memory, as soon as no call uses it. */
  @Override
  public final synchronized void close() {
    if (!closed) {
      closed = true;
      owner.remove(this);
      freeIfDone();
    }
  }

  private void freeIfDone() {
    if (closed && uses == 0) {
      free();
    }
  }

  /** Keeps the memory alive. Uses are counted, not locked, so two banks cannot deadlock. */
  final class Use implements AutoCloseable {
    Use() {
      synchronized (SampleBuffer.this) {
        if (closed) {
          throw new IllegalStateException("the buffer is closed");
        }
        uses++;
      }
    }

    Signal signal() {
      if (rows != 1) {
        throw new InputException("a signal is one row, but the buffer has %d", rows);
      }
      return SampleBuffer.this.signal();
    }

    Target target() {
      return SampleBuffer.this.target();
    }

    @Override
    public void close() {
      synchronized (SampleBuffer.this) {
        uses--;
        freeIfDone();
      }
    }
  }
}
