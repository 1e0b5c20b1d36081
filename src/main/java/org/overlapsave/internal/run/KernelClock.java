package org.overlapsave.internal.run;

import org.overlapsave.internal.device.Queue;

/** Adds up the device's time for launches while it runs. Otherwise it just lets them through. */
final class KernelClock {
  private final Runnable finishAll;
  private boolean running;
  private double millis;

  /**
   * {@code finishAll} waits for every queue, since a transfer on any distorts a GPU's timestamps.
   */
  KernelClock(Runnable finishAll) {
    this.finishAll = finishAll;
  }

  double time(Runnable calls) {
    boolean outer = running;
    double before = millis;
    running = true;
    try {
      calls.run();
    } finally {
      running = outer;
    }
    return millis - before;
  }

  void launch(Queue queue, Runnable kernels) {
    if (running) {
      finishAll.run();
      millis += queue.timed(kernels);
    } else {
      kernels.run();
    }
  }
}
