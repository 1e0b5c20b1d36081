package org.overlapsave.internal.run;

import org.overlapsave.internal.device.Queue;

/** Adds up the device's time for launches while it runs. Otherwise it just lets them through. */
final class KernelClock {
  private boolean running;
  private double millis;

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
      millis += queue.timed(kernels);
    } else {
      kernels.run();
    }
  }
}
