package org.overlapsave.internal.run;

import java.util.concurrent.Executor;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.overlapsave.internal.host.Interrupts;

/**
 * Lets threads into a bank one at a time, until it is closed. A user's source or sink runs on other
 * threads while the caller holds the lock, so if it called the bank it would wait for ever.
 */
public final class BankLock {
  @SuppressWarnings("ThreadLocalUsage")
  private final ThreadLocal<Boolean> inCallback = ThreadLocal.withInitial(() -> false);

  private final ReentrantLock lock = new ReentrantLock();
  private volatile boolean closed;

  /** Runs work once no other thread does. An interrupt ends the wait. */
  <T> T hold(Supplier<T> work) {
    checkNotInCallback();
    try {
      lock.lockInterruptibly();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      Interrupts.check();
    }
    try {
      checkOpen();
      return work.get();
    } finally {
      lock.unlock();
    }
  }

  /** {@return a way to run the user's code in the middle of a call} */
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

  /** Closes the bank once, after any call in progress. */
  void close(Runnable work) {
    checkNotInCallback();
    lock.lock();
    try {
      if (!closed) {
        closed = true;
        work.run();
      }
    } finally {
      lock.unlock();
    }
  }

  private void checkNotInCallback() {
    if (inCallback.get()) {
      throw new IllegalStateException("a source or a sink must not call its own filter bank");
    }
  }
}
