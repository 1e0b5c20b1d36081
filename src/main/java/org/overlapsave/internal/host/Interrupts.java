package org.overlapsave.internal.host;

import java.util.concurrent.CancellationException;

/** Lets {@link Thread#interrupt} end a long call. */
public final class Interrupts {
  private Interrupts() {}

  /** Throws if this thread has been interrupted, and leaves it marked so. */
  public static void check() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("the call was interrupted");
    }
  }
}
