package org.overlapsave.internal.opencl.runtime;

import java.lang.ref.Cleaner;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * Frees pinned memory that is closed, but of which a user may still hold a view.
 *
 * <p>Every slice and typed view of a direct buffer keeps that buffer reachable, so the memory can
 * go when the buffer is collected. The collector does not see the size of native memory, though,
 * and an idle heap may never be collected. So this class asks for a collection when much memory is
 * waiting, as the JDK does for its own direct buffers.
 */
final class LentMemory {
  private static final long LEAST_BYTES_PER_COLLECTION = 256 << 20;
  private static final long PATIENCE_NANOS = 500_000_000;
  private static final long POLL_NANOS = 1_000_000;

  private static final AtomicLong WAITING = new AtomicLong();
  private static final AtomicLong SINCE_COLLECTION = new AtomicLong();

  /** Starts its thread on first use. */
  private static final class Shared {
    static final Cleaner CLEANER = Cleaner.create();
  }

  private LentMemory() {}

  /** Runs {@code free}, which must not refer to {@code root}, once no view of that is left. */
  static void freeAfter(ByteBuffer root, Runnable free) {
    long bytes = root.capacity();
    WAITING.addAndGet(bytes);
    SINCE_COLLECTION.addAndGet(bytes);
    Shared.CLEANER.register(
        root,
        () -> {
          try {
            free.run();
          } finally {
            WAITING.addAndGet(-bytes);
          }
        });
  }

  /** A collection takes time in proportion to the heap, so a large heap lets more memory wait. */
  static void collectIfDue() {
    long due = Math.max(LEAST_BYTES_PER_COLLECTION, Runtime.getRuntime().totalMemory());
    if (Math.min(WAITING.get(), SINCE_COLLECTION.get()) >= due) {
      collect();
    }
  }

  /** {@return whether memory was waiting, and some of it has now been freed} */
  static boolean reclaim() {
    long before = WAITING.get();
    if (before > 0) {
      collect();
      long start = System.nanoTime();
      while (WAITING.get() > 0 && System.nanoTime() - start < PATIENCE_NANOS) {
        LockSupport.parkNanos(POLL_NANOS);
      }
    }
    return WAITING.get() < before;
  }

  static long waitingBytes() {
    return WAITING.get();
  }

  private static void collect() {
    SINCE_COLLECTION.set(0);
    System.gc();
  }
}
