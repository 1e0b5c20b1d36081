package org.overlapsave.cli;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressState;
import org.jspecify.annotations.Nullable;
import org.overlapsave.io.Meter;

/** Shows the stages of a job that has turned out to be long. A short job prints nothing. */
final class Stages implements Meter, AutoCloseable {
  private static final Duration QUIET = Duration.ofSeconds(3);

  private final long jobStart = System.nanoTime();
  private @Nullable ProgressBar bar;
  private @Nullable AtomicLong shown;

  @Override
  public LongConsumer stage(String name, long total) {
    long start = System.nanoTime();
    AtomicLong count = new AtomicLong();
    return amount -> advance(name, total, start, count, amount);
  }

  /** The stage that advanced last is the one that shows. Its count stands for it. */
  @SuppressWarnings("ReferenceEquality")
  private synchronized void advance(
      String name, long total, long start, AtomicLong count, long amount) {
    if (count != shown) {
      close();
      shown = count;
    }
    long done = Math.min(total, count.addAndGet(amount));
    long now = System.nanoTime();
    if (bar != null) {
      bar.stepTo(done);
    } else if (now - jobStart > QUIET.toNanos() && done < total) {
      bar =
          Progress.builder(name, total, Stages::timeLeft)
              .startsFrom(done, Duration.ofNanos(now - start))
              .build();
    }
  }

  private static Optional<Duration> timeLeft(ProgressState state) {
    double share = state.getNormalizedProgress();
    long leftMs = (long) (state.getTotalElapsed().toMillis() * (1 - share) / share);
    return share > 0 ? Optional.of(Duration.ofMillis(leftMs)) : Optional.empty();
  }

  @Override
  public synchronized void close() {
    if (bar != null) {
      bar.close();
      bar = null;
    }
  }
}
