package org.overlapsave.internal.run;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.overlapsave.internal.plan.Capabilities;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Tile;

/**
 * Decides, for each launch of a plan that has a screen, whether to use it. The screen is dropped
 * where it marked so much that it lost. It gets another try when the thresholds have risen or the
 * launch is far larger, and now and then in any case, since the signal may have changed.
 */
final class Screening {
  /**
   * The launches that go without the screen after it has lost once, and after each loss in a row.
   */
  private static final int FIRST_PAUSE = 16;

  private static final int LONG_PAUSE = 128;

  /** In noise, a threshold on the power that is this much higher marks about a third as much. */
  private static final double RISE = 1.1;

  /** The screen has won if it took less than this share of the exact kernels' time. */
  private static final double WINNING = 0.9;

  /** So many of a launch's thresholds stand for all. */
  private static final int SAMPLED = 15;

  /** A launch that went through the screen, with its typical threshold. */
  record Screened(Plan plan, Tile size, double level) {}

  /** A launch this many times larger may win where a small one lost to the screen's fixed costs. */
  private static final double LARGER = 8;

  /** The screen lost in a launch, and has so many launches left to sit out. */
  private record Pause(Screened lost, int launches) {
    /** {@return whether it would probably lose in another launch too} */
    boolean covers(Screened launch) {
      return launch.level() <= RISE * lost.level()
          && launch.size().volume() <= LARGER * lost.size().volume();
    }
  }

  private final Capabilities device;
  private final Map<Plan, Pause> pauses = new HashMap<>();
  private final Set<Plan> served = ConcurrentHashMap.newKeySet();

  Screening(Capabilities device) {
    this.device = device;
  }

  /** {@return what to give to {@link #ended}, if the launch should go through the screen} */
  Optional<Screened> start(Plan plan, Tile size, double[] thresholds) {
    if (!plan.screened() || device.cost(plan, size) >= device.cost(plan.exact(), size)) {
      return Optional.empty();
    }
    Screened launch = new Screened(plan, size, typical(thresholds));
    Pause pause = pauses.get(plan);
    if (pause != null && pause.launches() > 0 && pause.covers(launch)) {
      pauses.put(plan, new Pause(pause.lost(), pause.launches() - 1));
      return Optional.empty();
    }
    return launch.level() > 0 ? Optional.of(launch) : Optional.empty();
  }

  private static double typical(double[] thresholds) {
    double[] some = new double[SAMPLED];
    Arrays.setAll(some, i -> thresholds[(int) ((long) i * thresholds.length / SAMPLED)]);
    Arrays.sort(some);
    return some[SAMPLED / 2];
  }

  /** {@code redone} is the share of the launch that the exact kernels had to do. */
  void ended(Screened launch, double redone) {
    Plan plan = launch.plan();
    double exact = device.cost(plan.exact(), launch.size());
    if (device.cost(plan, launch.size()) + redone * plan.redoCost() * exact < WINNING * exact) {
      // A search for the K largest loses at its low thresholds in every call, and wins later.
      pauses.computeIfPresent(plan, (key, pause) -> pause.covers(launch) ? null : pause);
      served.add(plan);
    } else {
      pauses.put(plan, new Pause(launch, pauses.containsKey(plan) ? LONG_PAUSE : FIRST_PAUSE));
      served.remove(plan);
    }
  }

  void startCall() {
    served.clear();
  }

  /** {@return the plan, without its screen unless that has served the latest call and won} */
  Plan asRun(Plan plan) {
    return served.contains(plan) ? plan : plan.exact();
  }
}
