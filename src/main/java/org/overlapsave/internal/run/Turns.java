package org.overlapsave.internal.run;

import java.util.concurrent.Executor;
import java.util.function.Supplier;

/**
 * Lets threads into a bank one at a time, until it is closed. A user's source or sink runs on other
 * threads while the caller has the turn, so if it asked for one it would wait for ever.
 */
public final class Turns {
  @SuppressWarnings("ThreadLocalUsage")
  private final ThreadLocal<Boolean> inCallback = ThreadLocal.withInitial(() -> false);

  private volatile boolean closed;

  public <T> T take(Supplier<T> work) {
    checkNotInCallback();
    synchronized (this) {
      checkOpen();
      return work.get();
    }
  }

  /** {@return a way to run the user's code in the middle of a turn} */
  public Executor callbacks() {
    return callback -> {
      inCallback.set(true);
      try {
        callback.run();
      } finally {
        inCallback.remove();
      }
    };
  }

  public void checkOpen() {
    if (closed) {
      throw new IllegalStateException("the filter bank is closed");
    }
  }

  /** Takes the last turn, unless that has been taken. */
  void close(Runnable work) {
    checkNotInCallback();
    synchronized (this) {
      if (!closed) {
        closed = true;
        work.run();
      }
    }
  }

  private void checkNotInCallback() {
    if (inCallback.get()) {
      throw new IllegalStateException("a source or a sink must not call its own filter bank");
    }
  }
}
