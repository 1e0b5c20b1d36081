package org.overlapsave.cli;

import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;

/** Progress with time left, on standard error: a bar on a terminal, plain lines in a log. */
final class Progress {
  private static final int LOG_INTERVAL_MS = 10_000;
  private static final int LOG_WIDTH = 100;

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
    if (System.console() == null) {
      bar.setUpdateIntervalMillis(LOG_INTERVAL_MS)
          .setConsumer(new DelegatingProgressBarConsumer(System.err::println, LOG_WIDTH));
    }
    return bar;
  }
}
