package org.overlapsave.bench;

import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Lets JMH run a single-shot benchmark in the calling thread. By default it starts a thread for
 * each run, which the driver then meets for the first time inside the timed call.
 */
public final class SameThreadExecutor extends AbstractExecutorService {
  private boolean shutdown;

  /** JMH looks for these parameters. */
  public SameThreadExecutor(int threads, String name) {}

  @Override
  public void execute(Runnable task) {
    task.run();
  }

  @Override
  public void shutdown() {
    shutdown = true;
  }

  @Override
  public List<Runnable> shutdownNow() {
    shutdown();
    return List.of();
  }

  @Override
  public boolean isShutdown() {
    return shutdown;
  }

  @Override
  public boolean isTerminated() {
    return shutdown;
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) {
    return shutdown;
  }
}
