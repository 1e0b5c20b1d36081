package org.overlapsave.bench;

import org.overlapsave.model.DeviceInfo.Kind;
import org.overlapsave.model.InputException;

/**
 * The measuring options.
 *
 * @param budgetMs the time after which a point's sampling ends though its error is still too large
 * @param coldCache whether the device's caches are flushed before each timed run
 */
public record Sampling(int budgetMs, boolean coldCache) {
  static final int LEAST_RUNS = 5;
  static final double CONFIDENCE = 0.95;
  static final double TARGET_ERROR = 0.01;

  public Sampling {
    if (budgetMs < 0) {
      throw new InputException("the time budget cannot be negative: %d ms", budgetMs);
    }
  }

  public static int defaultBudgetMs(Kind kind) {
    return kind == Kind.GPU ? 10 : 100;
  }
}
