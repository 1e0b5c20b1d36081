package org.overlapsave.internal.opencl.runtime;

import java.util.List;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Scratch;
import org.overlapsave.model.DeviceInfo.Kind;
import org.overlapsave.model.Precision;

/**
 * Times kernels that are queued ahead of the device.
 *
 * <p>A launch costs the host more than a short kernel costs a GPU. An idle GPU would wait for the
 * host between two kernels, and that wait would count against the {@code fft} method. So it first
 * gets a delay, somewhat longer than the host has lately needed to queue its work.
 */
public final class Stopwatch implements AutoCloseable {
  private static final Build DELAY = Build.of("delay", Precision.SINGLE);
  private static final int TRIAL_TURNS = 100_000;
  private static final double MARGIN = 1.5;
  private static final double FADING = 0.8;
  private static final double LEAST_MS = 0.025;
  private static final double MOST_MS = 0.2;

  private final Commands commands;
  private final boolean gpu;
  private final Scratch<Memory> word;
  private double turnsPerMs;
  private double queueingMs = MOST_MS;

  public Stopwatch(Device device, Commands commands) {
    this.commands = commands;
    this.gpu = device.info().kind() == Kind.GPU;
    this.word = Scratch.on(device);
  }

  public double time(Runnable work) {
    if (!gpu) {
      return commands.timed(work);
    }
    if (turnsPerMs == 0) {
      delay(0);
      turnsPerMs = TRIAL_TURNS / Math.max(LEAST_MS, commands.timed(() -> delay(TRIAL_TURNS)));
    }
    delay((int) (turnsPerMs * Math.max(LEAST_MS, Math.min(MOST_MS, MARGIN * queueingMs))));
    long start = System.nanoTime();
    return commands.timed(
        () -> {
          work.run();
          double ms = Math.min(MOST_MS, (System.nanoTime() - start) / 1e6);
          queueingMs = Math.max(ms, FADING * queueingMs);
        });
  }

  private void delay(int turns) {
    commands.launch(DELAY, 1, 1, List.of(word.atLeast(Integer.BYTES), turns));
  }

  @Override
  public void close() {
    word.close();
  }
}
