package org.overlapsave.cli;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.DefaultProgressBarRenderer;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import me.tongfei.progressbar.ProgressState;

/** Progress with time left, on standard error: a bar on a terminal, plain lines in a log. */
final class Progress {
  private static final int LOG_INTERVAL_MS = 10_000;

  /** To learn the real width, JLine would take over Ctrl-C, and no shutdown hook would run. */
  private static final int WIDTH = 79;

  private Progress() {}

  /** Each line is drawn from one moment's count. */
  static ProgressBarBuilder builder(
      String task, long total, Function<ProgressState, Optional<Duration>> timeLeft) {
    return onStandardError(task, total)
        .setRenderer(
            new DefaultProgressBarRenderer(
                ProgressBarStyle.ASCII, "", 1, false, null, ChronoUnit.SECONDS, true, timeLeft) {
              /**
               * A step takes the same lock, and so cannot come between the percentage and the
               * count.
               */
              @Override
              public String render(ProgressState state, int width) {
                synchronized (state) {
                  return super.render(state, width);
                }
              }
            });
  }

  @SuppressWarnings("SystemConsoleNull")
  private static ProgressBarBuilder onStandardError(String task, long total) {
    ProgressBarBuilder bar =
        new ProgressBarBuilder()
            .setTaskName(task)
            .setInitialMax(total)
            .setStyle(ProgressBarStyle.ASCII);
    if (System.console() != null) {
      return bar.setConsumer(new ConsoleProgressBarConsumer(System.err, WIDTH));
    }
    // Closing a bar prints its last line again.
    AtomicReference<String> last = new AtomicReference<>();
    Consumer<String> log =
        line -> {
          if (!line.equals(last.getAndSet(line))) {
            System.err.println(line.stripTrailing());
          }
        };
    return bar.setUpdateIntervalMillis(LOG_INTERVAL_MS)
        .setConsumer(new DelegatingProgressBarConsumer(log, WIDTH));
  }
}
