package org.overlapsave.internal.device;

import java.util.function.Consumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Owns a buffer that grows on demand, and loses its content when it does. */
public final class Scratch<T> implements AutoCloseable {
  private final LongFunction<T> make;
  private final Consumer<T> free;
  private final long doublingLimit;
  private @Nullable T buffer;
  private long bytes;

  private Scratch(LongFunction<T> make, Consumer<T> free, long doublingLimit) {
    this.make = make;
    this.free = free;
    this.doublingLimit = doublingLimit;
  }

  /** {@return device memory that grows to just what is asked for} */
  public static Scratch<Memory> on(Device device) {
    return on(device, 0);
  }

  /** {@return device memory that at least doubles when it grows, up to a limit} */
  public static Scratch<Memory> on(Device device, long doublingLimit) {
    return new Scratch<>(device::allocate, Memory::close, doublingLimit);
  }

  /** {@return pinned memory that at least doubles when it grows, up to a limit} */
  public static Scratch<Pinned> pinned(Device device, long doublingLimit) {
    return new Scratch<>(size -> device.pin(Math.toIntExact(size)), Pinned::close, doublingLimit);
  }

  public long bytes() {
    return bytes;
  }

  public T atLeast(long wanted) {
    if (buffer == null || bytes < wanted) {
      long size = Math.max(wanted, Math.min(doublingLimit, 2 * bytes));
      close();
      buffer = make.apply(size);
      bytes = size;
    }
    return buffer;
  }

  /** Frees the buffer. The next {@link #atLeast} allocates anew. */
  @Override
  public void close() {
    T old = buffer;
    buffer = null;
    bytes = 0;
    if (old != null) {
      free.accept(old);
    }
  }
}
