package org.overlapsave.bench;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import org.overlapsave.model.DeviceException;

/** Keeps one worker running: a new one after each that breaks, and none once the JVM must stop. */
final class Supervisor implements AutoCloseable {
  private static final int MOST_LOSSES_IN_A_ROW = 5;
  private static final Duration LEAST_START_PATIENCE = Duration.ofMinutes(1);
  private static final long SIGNAL_LAG_MS = 300;
  private static final long FAREWELL_MS = 3000;

  private final SweepRequest request;
  private final List<String> command;
  private final CountDownLatch stopping = new CountDownLatch(1);
  private final CountDownLatch closed = new CountDownLatch(1);
  private final Thread hook = new Thread(this::onSignal);
  private volatile @Nullable WorkerProcess worker;
  private int losses;
  private String lastLoss = "";

  Supervisor(SweepRequest request, List<String> command) {
    this.request = request;
    this.command = command;
    Runtime.getRuntime().addShutdownHook(hook);
  }

  /**
   * Has a worker answer.
   *
   * @param work the longest that the work itself could honestly take
   * @throws DeviceException if worker after worker has broken
   * @throws InterruptedException after Ctrl-C or SIGTERM
   */
  WorkerAnswer ask(String question, Duration work) throws IOException, InterruptedException {
    return heard(ready().ask(question, request.hangTimeout().plus(work)));
  }

  /** Waits for a further answer to the last question. */
  WorkerAnswer next(Duration work) throws IOException, InterruptedException {
    return heard(ready().next(request.hangTimeout().plus(work)));
  }

  private WorkerAnswer heard(WorkerAnswer answer) throws InterruptedException {
    if (answer.type() == WorkerAnswer.Type.BROKEN) {
      lose(answer);
    } else {
      losses = 0;
    }
    return answer;
  }

  private WorkerProcess ready() throws IOException, InterruptedException {
    WorkerProcess ready = worker;
    while (ready == null) {
      if (losses >= MOST_LOSSES_IN_A_ROW) {
        throw new DeviceException(
            "%s failed %d times in a row, so the sweep has stopped; try 'ols check' on it, then the"
                + " same command goes on from here. The last failure: %s",
            request.device().info().name(), losses, lastLoss);
      }
      WorkerAnswer greeting = start().next(request.hangTimeout().plus(LEAST_START_PATIENCE));
      String expected = Worker.identity(request.device(), request.catalog());
      if (greeting.type() != WorkerAnswer.Type.DONE) {
        lose(greeting);
      } else if (!greeting.equals(new WorkerAnswer(WorkerAnswer.Type.DONE, expected))) {
        throw new DeviceException(
            "the sweep began on %s, but a new worker finds %s; run the command again",
            expected, greeting.text());
      }
      ready = worker;
    }
    return ready;
  }

  private synchronized WorkerProcess start() throws IOException, InterruptedException {
    checkSignal(0);
    WorkerProcess started = new WorkerProcess(command);
    worker = started;
    return started;
  }

  private void lose(WorkerAnswer answer) throws InterruptedException {
    dismiss();
    // A terminal and Slurm signal the worker too, perhaps first. That is not the point's fault.
    checkSignal(SIGNAL_LAG_MS);
    losses++;
    lastLoss = answer.text();
  }

  private void checkSignal(long waitMs) throws InterruptedException {
    if (stopping.await(waitMs, MILLISECONDS)) {
      throw new InterruptedException();
    }
  }

  /** Ends the worker, so that the next question gets a new one. */
  synchronized void dismiss() {
    if (worker != null) {
      worker.close();
      worker = null;
    }
  }

  /** The JVM halts when this returns, so it gives the sweep a moment to say where it stopped. */
  private void onSignal() {
    stopping.countDown();
    dismiss();
    try {
      closed.await(FAREWELL_MS, MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    dismiss();
    closed.countDown();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException expected) {
      // The hook is running.
    }
  }
}
