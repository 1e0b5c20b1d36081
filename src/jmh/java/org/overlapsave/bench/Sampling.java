package org.overlapsave.bench;

import java.util.List;
import org.overlapsave.model.DeviceInfo.Kind;
import org.overlapsave.model.InputException;

/**
 * The measuring options.
 *
 * @param budgetMs the time after which a point's sampling ends though its error is still too large
 * @param coldCache whether the device's caches are flushed before each timed run
 */
public record Sampling(int budgetMs, boolean coldCache) {
  static final int LEAST_RUNS = 3;
  static final double TARGET_ERROR = 0.01;

  /** The share of the budget for a point's first runs in the grid, and for its runs in a round. */
  private static final double BATCH_SHARE = 0.2;

  /** About what a timed launch costs the host. */
  private static final double LAUNCH_MS = 0.05;

  private static final int MOST_FIRST_RUNS = 10;

  /** Few choices, since points share a run of JMH only if they have the same number of runs. */
  private static final List<Integer> ROUND_RUNS = List.of(LEAST_RUNS, 7, 19);

  public Sampling {
    if (budgetMs < 0) {
      throw new InputException("the time budget cannot be negative: %d ms", budgetMs);
    }
  }

  public static int defaultBudgetMs(Kind kind) {
    return kind == Kind.GPU ? 10 : 100;
  }

  public static int defaultRounds(Kind kind) {
    return kind == Kind.GPU ? 4 : 3;
  }

  /** Returns how often a point of the grid runs before its error is first looked at. */
  int firstRuns(double deviceMs) {
    return (int) Math.max(LEAST_RUNS, Math.min(MOST_FIRST_RUNS, affordable(deviceMs)));
  }

  /** Returns how often a point runs in a round. It is fixed beforehand, so no luck ends it. */
  int roundRuns(double deviceMs) {
    return ROUND_RUNS.stream()
        .filter(runs -> runs <= affordable(deviceMs))
        .reduce(LEAST_RUNS, Math::max);
  }

  private double affordable(double deviceMs) {
    return BATCH_SHARE * budgetMs / (deviceMs + LAUNCH_MS);
  }
}
