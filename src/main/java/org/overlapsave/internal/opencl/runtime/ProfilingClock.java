package org.overlapsave.internal.opencl.runtime;

import java.util.concurrent.locks.LockSupport;
import java.util.function.LongFunction;
import org.overlapsave.model.DeviceException;

/**
 * Holds a device's profiling clock against the host's. OpenCL says that it counts nanoseconds, but
 * Apple's is reported to count ticks of about 42 ns.
 *
 * <p>The device times two small launches with a pause between them. The true time is at least the
 * pause, and at most what the host waited for the whole, however busy the machine is. A clock that
 * stays between the two is taken as it is, so it gains no noise and no bias from this test.
 */
final class ProfilingClock {
  /** A clock is found wrong only at the last, where its resolution no longer matters. */
  private static final long[] PAUSE_NANOS = {2_000_000, 8_000_000, 32_000_000, 128_000_000};

  /** What two sound clocks may differ by. */
  private static final double DRIFT = 1.02;

  /** Bounds that are further apart than this do not show that a clock is right. */
  private static final double LOOSEST = 1.25;

  /** What the device counted for a time that the host knows to lie between two bounds. */
  record Reading(long ticks, long leastNanos, long mostNanos) {
    boolean agrees() {
      return ticks * DRIFT >= leastNanos && ticks <= mostNanos * DRIFT;
    }
  }

  private ProfilingClock() {}

  static double nanosPerTick(ClContext context) {
    try (Commands commands = new Commands(context);
        ClMemory word = new ClMemory(context, Integer.BYTES)) {
      Runnable launch = () -> commands.fill(word, Integer.BYTES, 0);
      commands.ticks(launch); // builds the kernel
      return nanosPerTick(pause -> read(commands, launch, pause), context.calls.where());
    }
  }

  static double nanosPerTick(LongFunction<Reading> withPause, String device) {
    Reading reading = new Reading(0, 0, 0);
    for (long pause : PAUSE_NANOS) {
      reading = withPause.apply(pause);
      if (reading.agrees() && reading.mostNanos <= reading.leastNanos * LOOSEST) {
        break;
      }
    }
    if (reading.ticks <= 0) {
      throw new DeviceException("the profiling clock of %s does not advance", device);
    }
    return reading.agrees() ? 1 : (reading.leastNanos + reading.mostNanos) / 2.0 / reading.ticks;
  }

  private static Reading read(Commands commands, Runnable launch, long pause) {
    long[] paused = new long[1];
    long start = System.nanoTime();
    long ticks =
        commands.ticks(
            () -> {
              launch.run();
              commands.finish();
              for (long from = System.nanoTime(); paused[0] < pause; ) {
                LockSupport.parkNanos(pause - paused[0]);
                paused[0] = System.nanoTime() - from;
              }
              launch.run();
            });
    return new Reading(ticks, paused[0], System.nanoTime() - start);
  }
}
