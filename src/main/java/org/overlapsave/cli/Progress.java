package org.overlapsave.cli;

import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;

/** Progress with time left, on standard error: a bar on a terminal, plain lines in a log. */
final class Progress {
  private static final int LOG_INTERVAL_MS = 10_000;

  /** To learn the real width, JLine would take over Ctrl-C, and no shutdown hook would run. */
  private static final int WIDTH = 79;

  private Progress() {}

  static ProgressBar start(String task, long total) {
    return builder(task, total).build();
  }

  @SuppressWarnings("SystemConsoleNull")
  static ProgressBarBuilder builder(String task, long total) {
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
