package org.overlapsave;

import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.Objects;
import java.util.function.Supplier;
import org.overlapsave.internal.run.Signal;
import org.overlapsave.internal.run.Target;
import org.overlapsave.model.InputException;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/**
 * Rows of samples in memory that a bank allocated: a row for each channel of a signal, or the rows
 * of an output. It lasts until it or its bank is closed, and any use after that throws {@link
 * IllegalStateException}.
 *
 * <p>As with an array, threads may read it at once, but a write must not overlap another use of the
 * same samples. Closing is safe at any time: uses in progress finish first.
 */
public abstract sealed class SampleBuffer implements AutoCloseable
    permits PinnedBuffer, DeviceBuffer {
  final FilterBank bank;
  final Allocation allocation;

  private final Cleaner.Cleanable cleanable;
  private final SampleType type;
  private final int rows;
  private final int length;

  SampleBuffer(FilterBank bank, Allocation allocation, SampleType type, int rows, int length) {
    if (rows < 1 || length < 1) {
      throw new InputException("a buffer of %d rows of %d samples would be empty", rows, length);
    }
    this.bank = bank;
    this.allocation = allocation;
    this.cleanable = Abandoned.watch(this, bank.engine.device(), allocation::close);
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
    run(() -> copyIn(row, position, from));
  }

  /** Fills samples of this buffer's type from a row, from {@code position} on. */
  public final void read(int row, int position, Samples into) {
    check(row, position, into);
    run(() -> copyOut(row, position, into));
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

  /** Runs work that needs the buffer's memory. */
  final <T> T use(Supplier<T> work) {
    try {
      return allocation.use(work);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  final void run(Runnable work) {
    use(
        () -> {
          work.run();
          return this;
        });
  }

  /** Has a bank convolve a signal into this buffer, which must have the output's shape. */
  final void take(FilterBank user, Signal signal) {
    HostRows.checkCount(user.engine.bank(), rows, signal.channels());
    HostRows.check(
        type, length, user.outputType(signal.type()), user.outputLength(signal.length()));
    checkDevice(user);
    run(() -> user.store(signal, target()));
  }

  /** A buffer serves any bank on its own device. */
  final void checkDevice(FilterBank user) {
    if (!user.engine.device().equals(bank.engine.device())) {
      throw new InputException(
          "the buffer belongs to %s, but the bank runs on %s",
          bank.device().name(), user.device().name());
    }
  }

  /** Frees the memory, as soon as no call uses it. */
  @Override
  public final void close() {
    cleanable.clean();
  }
}
