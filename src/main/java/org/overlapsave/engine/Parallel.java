package org.overlapsave.engine;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;

/**
 * Loops on all cores. Unlike a parallel stream, a loop that fails waits for the tasks that have
 * begun, so none outlives the native memory that it works on, and throws the task's own exception.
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
    private final AtomicReference<Throwable> failure = new AtomicReference<>();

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
          if (failure.get() == null) {
            task.accept(i);
          }
        } catch (Throwable e) {
          failure.compareAndSet(null, e);
        }
        if (ended.incrementAndGet() == tasks) {
          done.release();
        }
      }
    }

    void await() {
      for (int i = 0; i < SPINS && ended.get() < tasks; i++) {
        Thread.onSpinWait();
      }
      done.acquireUninterruptibly();
      Throwable thrown = failure.get();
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
