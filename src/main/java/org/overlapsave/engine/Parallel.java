package org.overlapsave.engine;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Loops on all cores. Unlike a parallel stream, a loop that fails waits for the tasks that have
 * begun, so none outlives the native memory that it works on, and throws what a plain loop would:
 * the exception of the first task that fails.
 */
public final class Parallel {
  public static final int CORES = Runtime.getRuntime().availableProcessors();

  private Parallel() {}

  public static void forEach(int tasks, IntConsumer task) {
    forEach(tasks, CORES, task);
  }

  /** Runs tasks 0 to {@code tasks - 1} on at most {@code threads} threads, the caller's first. */
  public static void forEach(int tasks, int threads, IntConsumer task) {
    int helpers = Math.min(tasks, threads) - 1;
    if (helpers <= 0) {
      for (int i = 0; i < tasks; i++) {
        task.accept(i);
      }
      return;
    }
    Loop loop = new Loop(tasks, task);
    loop.join(helpers);
    loop.await();
  }

  private static final class Loop {
    /** Waking a parked thread takes longer than this many turns of waiting for the last task. */
    private static final int SPINS = 4096;

    private final int tasks;
    private final IntConsumer task;
    private final AtomicInteger begun = new AtomicInteger();
    private final AtomicInteger ended = new AtomicInteger();
    private final Semaphore done = new Semaphore(0);
    private volatile int failed = Integer.MAX_VALUE;
    private volatile @Nullable Throwable failure;

    Loop(int tasks, IntConsumer task) {
      this.tasks = tasks;
      this.task = task;
    }

    /** Wakes the helpers as a tree, since each wake-up costs a system call, then takes tasks. */
    void join(int helpers) {
      for (int left = helpers; left > 0 && begun.get() < tasks; left /= 2) {
        int theirs = (left - 1) / 2;
        ForkJoinPool.commonPool().execute(() -> join(theirs));
      }
      for (int i = begun.getAndIncrement(); i < tasks; i = begun.getAndIncrement()) {
        try {
          if (i < failed) {
            task.accept(i);
          }
        } catch (Throwable e) {
          fail(i, e);
        }
        if (ended.incrementAndGet() == tasks) {
          done.release();
        }
      }
    }

    private synchronized void fail(int index, Throwable e) {
      if (index < failed) {
        failed = index;
        failure = e;
      }
    }

    void await() {
      for (int i = 0; i < SPINS && ended.get() < tasks; i++) {
        Thread.onSpinWait();
      }
      done.acquireUninterruptibly();
      Throwable thrown = failure;
      if (thrown instanceof RuntimeException e) {
        throw e;
      } else if (thrown instanceof Error e) {
        throw e;
      } else if (thrown != null) {
        throw new IllegalStateException(thrown);
      }
    }
  }
}
