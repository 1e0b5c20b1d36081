package org.overlapsave.internal.jvm;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.overlapsave.model.DeviceException;

/** The account of the device's memory. */
final class Heap {
  /** The other half is left to the caller's arrays and the threads' workspaces. */
  static final long CAPACITY = Runtime.getRuntime().maxMemory() / 2;

  private final AtomicLong held = new AtomicLong();

  /** Allocates arrays that take {@code bytes}, and counts them until they are given back. */
  <T> T take(long bytes, Supplier<T> arrays) {
    if (bytes > CAPACITY) {
      throw exhausted(bytes);
    }
    T result = orFail(bytes, arrays);
    held.addAndGet(bytes);
    return result;
  }

  void giveBack(long bytes) {
    held.addAndGet(-bytes);
  }

  long held() {
    return held.get();
  }

  static <T> T orFail(long bytes, Supplier<T> allocation) {
    try {
      return allocation.get();
    } catch (OutOfMemoryError e) {
      throw exhausted(bytes);
    }
  }

  private static DeviceException exhausted(long bytes) {
    return new DeviceException(
        "jvm cannot allocate %d bytes in a Java heap of %d; raise -Xmx", bytes, 2 * CAPACITY);
  }
}
