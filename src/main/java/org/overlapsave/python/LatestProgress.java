package org.overlapsave.python;

import java.util.function.DoubleConsumer;

/** Keeps a call's progress for Python to look at, so that the call never waits for Python. */
public final class LatestProgress implements DoubleConsumer {
  private volatile double done;

  @Override
  public void accept(double share) {
    done = share;
  }

  /** {@return the share of the call that is done} */
  public double done() {
    return done;
  }
}
