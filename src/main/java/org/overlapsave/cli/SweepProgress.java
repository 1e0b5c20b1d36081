package org.overlapsave.cli;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.Optional;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressState;
import org.jspecify.annotations.Nullable;
import org.overlapsave.bench.Sweep;

/** Shows a sweep's points and time left. Points differ in cost, so time follows their share. */
final class SweepProgress implements Sweep.Listener, AutoCloseable {
  private final PrintWriter err;
  private @Nullable ProgressBar bar;
  private volatile double share;

  SweepProgress(PrintWriter err) {
    this.err = err;
  }

  @Override
  public void note(String message) {
    close();
    err.println(message);
  }

  @Override
  public void progress(int done, int total, int failed, double share) {
    this.share = share;
    if (bar == null) {
      bar = Progress.builder("sweep", total, this::timeLeft).build();
    }
    bar.stepTo(done).setExtraMessage(failed == 0 ? "" : failed + " failed");
    if (done == total) {
      close();
    }
  }

  private Optional<Duration> timeLeft(ProgressState state) {
    double leftMs = state.getElapsedAfterStart().toMillis() * Math.max(0, 1 - share) / share;
    return share > 0 ? Optional.of(Duration.ofMillis((long) leftMs)) : Optional.empty();
  }

  @Override
  public void close() {
    if (bar != null) {
      bar.close();
      bar = null;
    }
  }
}
