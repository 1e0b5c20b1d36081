package org.overlapsave.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import me.tongfei.progressbar.ProgressBar;
import org.junit.jupiter.api.Test;

class ProgressTest {
  /** The time left is asked for in the middle of a line, which is when the step is tried. */
  @Test
  void aStepCannotComeInTheMiddleOfALine() throws Exception {
    CompletableFuture<ProgressBar> bar = new CompletableFuture<>();
    CompletableFuture<Long> countWithinLine = new CompletableFuture<>();
    bar.complete(
        Progress.builder(
                "test",
                100,
                state -> {
                  ProgressBar built = bar.join();
                  CompletableFuture.runAsync(() -> built.stepTo(50))
                      .completeOnTimeout(null, 100, TimeUnit.MILLISECONDS)
                      .join();
                  countWithinLine.complete(state.getCurrent());
                  return Optional.empty();
                })
            .build());
    try (ProgressBar running = bar.join()) {
      assertThat(countWithinLine.get(10, TimeUnit.SECONDS)).isZero();
    }
  }
}
