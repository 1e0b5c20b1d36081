package org.overlapsave;

import java.lang.ref.Cleaner;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.overlapsave.internal.device.Device;

/**
 * Frees the banks and buffers that a program lets go of without closing them.
 *
 * <p>Their memory is outside the Java heap, so the collector does not feel it and may never run. It
 * is therefore asked to whenever the open ones have doubled, in number or in memory, since it was
 * last asked. A program that closes what it opens, or keeps a few banks, never causes that.
 */
final class Abandoned {
  private static final Cleaner CLEANER = Cleaner.create();
  private static final int SPARE_OWNERS = 48;
  private static final long SPARE_BYTES = 1L << 30;

  /** Each open bank or buffer, with the way to close it. */
  private static final Map<WeakReference<Object>, Cleaner.Cleanable> OPEN =
      new ConcurrentHashMap<>();

  private static long mostOwners = SPARE_OWNERS;
  private static long mostBytes = SPARE_BYTES;

  private Abandoned() {}

  /**
   * Runs {@code close} once the owner is unreachable, so it must not refer to the owner.
   *
   * @return a way to run it sooner
   */
  static Cleaner.Cleanable watch(Object owner, Device device, Runnable close) {
    collectIfCrowded(device);
    WeakReference<Object> key = new WeakReference<>(owner);
    Cleaner.Cleanable cleanable =
        CLEANER.register(
            owner,
            () -> {
              OPEN.remove(key);
              close.run();
            });
    OPEN.put(key, cleanable);
    return cleanable;
  }

  private static synchronized void collectIfCrowded(Device device) {
    if (OPEN.size() < mostOwners && device.allocatedBytes() < mostBytes) {
      return;
    }
    System.gc();
    OPEN.forEach(
        (owner, cleanable) -> {
          if (owner.refersTo(null)) {
            cleanable.clean();
          }
        });
    mostOwners = 2L * OPEN.size() + SPARE_OWNERS;
    long held = device.allocatedBytes();
    mostBytes =
        held + Math.max(SPARE_BYTES, Math.min(held, (device.info().memoryBytes() - held) / 4));
  }
}
