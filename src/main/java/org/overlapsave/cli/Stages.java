package org.overlapsave.cli;

import java.time.Duration;
import java.util.function.LongConsumer;
import me.tongfei.progressbar.ProgressBar;
import org.jspecify.annotations.Nullable;
import org.overlapsave.io.Meter;

/** Shows the stages of a job that has turned out to be long. A short job prints nothing. */
final class Stages implements Meter, AutoCloseable {
  private static final Duration QUIET = Duration.ofSeconds(3);

  private final long jobStart = System.nanoTime();
  private @Nullable ProgressBar bar;
  private long done;

  @Override
  public synchronized LongConsumer stage(String name, long total) {
    close();
    done = 0;
    long start = System.nanoTime();
    return amount -> advance(name, total, start, amount);
  }

  private synchronized void advance(String name, long total, long start, long amount) {
    done = Math.min(total, done + amount);
    long now = System.nanoTime();
    if (bar != null) {
      bar.stepTo(done);
    } else if (now - jobStart > QUIET.toNanos() && done < total) {
      bar = Progress.builder(name, total).startsFrom(done, Duration.ofNanos(now - start)).build();
    }
  }

  @Override
  public synchronized void close() {
    if (bar != null) {
      bar.close();
      bar = null;
    }
  }
}
