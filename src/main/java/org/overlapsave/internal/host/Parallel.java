package org.overlapsave.internal.host;

import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Loops on all cores. Unlike a parallel stream, a loop that fails waits for the tasks that have
 * begun, so none outlives the native memory that it works on, and throws what a plain loop would:
 * the exception of the first task that fails. An interrupt of the caller is such a failure.
 *
 * <p>The helpers are the library's own daemon threads, which end when they have long been idle.
 */
public final class Parallel {
  public static final int CORES = Runtime.getRuntime().availableProcessors();

  /** With so many helpers, a loop loses little if its caller takes no part. */
  private static final int MANY_HELPERS = 11;

  private static final long LINGER_NANOS = 1_000_000;
  private static final int SPINS_PER_YIELD = 400;
  private static final AtomicInteger LINGERING = new AtomicInteger();
  private static final long IDLE_SECONDS = 10;
  private static final Executor POOL = pool();
  private static volatile @Nullable Loop latest;

  private Parallel() {}

  private static Executor pool() {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            CORES,
            CORES,
            IDLE_SECONDS,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            work -> {
              Thread thread = new Thread(work, "overlap-save");
              thread.setDaemon(true);
              return thread;
            });
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }

  public static void forEach(int tasks, IntConsumer task) {
    forEach(tasks, CORES, task);
  }

  /** Runs tasks 0 to {@code tasks - 1} on at most {@code threads} threads, the caller's first. */
  public static void forEach(int tasks, int threads, IntConsumer task) {
    forEach(tasks, threads, false, task);
  }

  /**
   * With {@code spareCaller}, the caller leaves short tasks to the helpers if many are ready, so
   * that its own code and data stay in its core's cache.
   */
  static void forEach(int tasks, int threads, boolean spareCaller, IntConsumer task) {
    int helpers = Math.min(tasks, threads) - 1;
    if (helpers <= 0) {
      for (int i = 0; i < tasks; i++) {
        Interrupts.check();
        task.accept(i);
      }
      return;
    }
    Loop loop = new Loop(tasks, helpers, task);
    latest = loop;
    int ready = LINGERING.get();
    wake(loop, helpers - ready);
    if (spareCaller && helpers >= MANY_HELPERS && ready > helpers / 2) {
      loop.standBy(helpers / 2);
    }
    loop.work();
    loop.await();
    latest = null;
  }

  /** Wakes helpers as a tree, since each wake-up costs a system call. */
  private static void wake(Loop loop, int helpers) {
    for (int left = helpers; left > 0 && loop.open(); left /= 2) {
      int theirs = (left - 1) / 2;
      POOL.execute(
          () -> {
            wake(loop, theirs);
            loop.help();
            linger();
          });
    }
  }

  /** Loops come in quick succession, and waking an idle core can take as long as one of them. */
  private static void linger() {
    LINGERING.incrementAndGet();
    for (long since = System.nanoTime(); System.nanoTime() - since < LINGER_NANOS; rest()) {
      Loop loop = latest;
      if (loop != null && loop.open()) {
        LINGERING.decrementAndGet();
        loop.help();
        LINGERING.incrementAndGet();
        since = System.nanoTime();
      }
    }
    LINGERING.decrementAndGet();
  }

  /**
   * Lets busy threads go first, then watches for a loop. A yield is a system call, and a stream of
   * them would slow down a thread that shares the core.
   */
  @SuppressWarnings("ThreadPriorityCheck")
  private static void rest() {
    Thread.yield();
    for (int i = 0; i < SPINS_PER_YIELD && latest == null; i++) {
      Thread.onSpinWait();
    }
  }

  private static final class Loop {
    /** Waking a parked thread takes longer than this many turns of waiting for the last task. */
    private static final int SPINS = 16384;

    /** A lingering helper that has a core joins a loop within this many turns. */
    private static final int ARRIVAL_SPINS = 512;

    private final int tasks;
    private final IntConsumer task;
    private final AtomicInteger seats;
    private final AtomicInteger begun = new AtomicInteger();
    private final AtomicInteger ended = new AtomicInteger();
    private final Semaphore done = new Semaphore(0);
    private volatile int failed = Integer.MAX_VALUE;
    private volatile @Nullable Throwable failure;

    Loop(int tasks, int helpers, IntConsumer task) {
      this.seats = new AtomicInteger(helpers);
      this.tasks = tasks;
      this.task = task;
    }

    boolean open() {
      return seats.get() > 0 && begun.get() < tasks;
    }

    void help() {
      if (seats.getAndDecrement() > 0) {
        work();
      }
    }

    void work() {
      for (int i = begun.getAndIncrement(); i < tasks; i = begun.getAndIncrement()) {
        try {
          if (i < failed) {
            Interrupts.check();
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

    /**
     * Waits while the helpers take the tasks, unless a busy machine leaves too many seats empty.
     */
    void standBy(int mostEmpty) {
      for (int i = 0; i < SPINS && begun.get() < tasks; i++) {
        if (i == ARRIVAL_SPINS && seats.get() > mostEmpty) {
          return;
        }
        Thread.onSpinWait();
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
