package org.overlapsave.internal.opencl;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.overlapsave.internal.check.Rig;
import org.overlapsave.internal.check.Trial;
import org.overlapsave.internal.opencl.method.KernelSettings;
import org.overlapsave.internal.opencl.method.Layout;
import org.overlapsave.internal.opencl.method.Methods;
import org.overlapsave.internal.opencl.method.Transform;
import org.overlapsave.internal.opencl.method.TransformMethod;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Planner;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.model.DeviceException;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Method;

/**
 * Searches for better layouts on the device at hand. Each plan climbs from its current layout, one
 * change at a time, and the plans take turns, so that a short search has looked at all of them.
 */
public final class Tuner {
  /** A candidate must beat the best so far by more than the noise. */
  private static final double LEAST_GAIN = 1.02;

  private static final int RUNS = 5;
  private static final int SAMPLES_PER_UNIT = 16384;
  private static final int MANY_FILTERS = 32;

  private final ClDevice device;
  private final Consumer<String> log;
  private final NavigableMap<String, String> found;

  /** The search for one plan's layout. */
  private static final class Climb {
    final Plan plan;
    final String key;
    final Deque<Layout> waiting = new ArrayDeque<>();
    final Set<Layout> seen = new HashSet<>();
    @Nullable Layout best;
    double gain = 1;

    Climb(Transform start) {
      this.plan = start.plan();
      this.key = start.role().keys(plan.operation(), plan.convLength()).get(0);
      waiting.add(start.rows());
    }
  }

  public Tuner(ClDevice device, Consumer<String> log) {
    if (device.isPortable()) {
      throw new InputException("the portable settings cannot be tuned; name the device alone");
    }
    this.device = device;
    this.log = log;
    this.found = new TreeMap<>(device.tuned);
  }

  /** {@return where later runs look for the result} */
  public Path file() {
    return TuningFile.of(device.context.hardware).path();
  }

  /**
   * Tunes both methods at the lengths whose transforms fit local memory.
   *
   * @return the content for {@link #file}, which keeps what was tuned before for other plans
   */
  public String tune(List<Operation> operations, List<Integer> convLengths, Duration limit) {
    long deadline = System.nanoTime() + limit.toNanos();
    Deque<Climb> turns = new ArrayDeque<>();
    for (Method method : Method.values()) {
      for (Operation operation : operations) {
        convLengths.stream()
            .map(length -> new Plan(operation, method, length))
            .filter(plan -> Planner.obstacle(device, plan).isEmpty())
            .map(
                plan ->
                    ((TransformMethod) Methods.of(plan, device.settings).orElseThrow()).transform())
            .filter(transform -> transform.columns().isEmpty())
            .forEach(transform -> turns.add(new Climb(transform)));
      }
    }
    if (turns.isEmpty()) {
      throw new InputException(
          "%s can do none of the lengths %s in local memory, in %s precision",
          device.info().name(), convLengths, operations.get(0).precision().label());
    }
    try (Rig rig = new Rig(device)) {
      found.put(Bandwidth.KEY, Double.toString(Math.ceil(rig.writeBandwidth() / 1e9)));
    }
    long slowest = 0;
    do {
      long start = System.nanoTime();
      Climb climb = turns.remove();
      step(climb);
      if (!climb.waiting.isEmpty()) {
        turns.add(climb);
      }
      slowest = Math.max(slowest, System.nanoTime() - start);
    } while (!turns.isEmpty() && System.nanoTime() + 2 * slowest < deadline);
    return TuningFile.of(device.context.hardware).text(found);
  }

  private void step(Climb climb) {
    Layout layout = climb.waiting.remove();
    climb.seen.add(layout.timed(1));
    try {
      double gain = climb.best == null ? 1 : gain(climb, climb.best, layout);
      if (climb.best == null || gain > LEAST_GAIN) {
        climb.gain *= gain;
        lead(climb, layout);
      }
    } catch (DeviceException e) {
      log.accept(climb.key + " = " + layout.text() + " is rejected: " + e.getMessage());
    }
  }

  /** A device's speed drifts, so the two are timed side by side, and a win must be repeated. */
  private double gain(Climb climb, Layout best, Layout candidate) {
    double first = score(climb, candidate);
    double gain = score(climb, best) / first;
    return gain > LEAST_GAIN ? Math.min(gain, score(climb, best) / score(climb, candidate)) : gain;
  }

  private void lead(Climb climb, Layout layout) {
    Layout timed;
    try (Rig rig = rig(climb, layout)) {
      timed = picoseconds(rig, climb.plan).map(layout::timed).orElse(layout);
    }
    climb.best = timed;
    found.put(climb.key, timed.text());
    log.accept(
        String.format(
            Locale.ROOT,
            "%s = %s: %.2f times as fast as at the start",
            climb.key,
            timed.text(),
            climb.gain));
    climb.waiting.clear();
    neighbours(timed).stream()
        .filter(next -> device.settings.holds(next, climb.plan.operation().precision()))
        .filter(next -> !climb.seen.contains(next.timed(1)))
        .distinct()
        .forEach(climb.waiting::add);
  }

  private Rig rig(Climb climb, Layout layout) {
    KernelSettings settings = device.settings.with(found).with(Map.of(climb.key, layout.text()));
    return new Rig(device.running(plan -> Methods.of(plan, settings)));
  }

  /** The geometric mean over a short job, one with few filters and one with many. */
  private double score(Climb climb, Layout layout) {
    Plan typical = withTaps(climb.plan, climb.plan.method(), climb.plan.convLength() / 4);
    try (Rig rig = rig(climb, layout)) {
      return Math.cbrt(
          time(rig, typical, length() / 8, 8)
              * time(rig, typical, length(), 2)
              * time(rig, typical, length(), MANY_FILTERS));
    }
  }

  /** With most of each segment aliased, {@code shared} writes little and shows its arithmetic. */
  private Optional<Double> picoseconds(Rig rig, Plan plan) {
    Plan busy = withTaps(plan, Method.SHARED, plan.convLength() / 4 * 3);
    if (device.obstacle(busy).isPresent()) {
      return Optional.empty();
    }
    double points = (double) busy.transforms(length()) * busy.convLength() * (MANY_FILTERS + 1);
    return Optional.of(Math.max(1e-3, 1e9 * time(rig, busy, length(), MANY_FILTERS) / points));
  }

  private int length() {
    return SAMPLES_PER_UNIT * device.info().computeUnits();
  }

  private static Plan withTaps(Plan plan, Method method, int taps) {
    return new Plan(plan.operation().withFilterLength(taps - 1), method, plan.convLength());
  }

  private static double time(Rig rig, Plan plan, int length, int filters) {
    try (Trial trial = rig.trial(plan, Tile.of(1, filters, length))) {
      trial.verify();
      return DoubleStream.generate(trial::run).limit(RUNS).sorted().toArray()[RUNS / 2];
    }
  }

  private List<Layout> neighbours(Layout from) {
    int values = from.values();
    int segments = from.segments();
    int buffers = from.buffers();
    int prefetch = from.prefetch();
    int resident = from.resident();
    boolean stagger = from.stagger();
    int fewer = Math.max(1, resident / 2);
    List<Layout> next = new ArrayList<>();
    for (int other : new int[] {values, values / 2, 0}) {
      next.add(from.changed(values, segments, buffers, other, resident, stagger));
    }
    next.add(from.changed(values, segments, 3 - buffers, prefetch, resident, false));
    next.add(from.changed(2 * values, segments, buffers, 2 * prefetch, resident, false));
    next.add(from.changed(values / 2, segments, buffers, prefetch / 4 * 2, resident, false));
    next.add(from.changed(values, 2 * segments, buffers, prefetch, fewer, stagger));
    next.add(from.changed(values, segments / 2, buffers, prefetch, 2 * resident, stagger));
    for (int other : new int[] {resident * 3 / 4, (resident * 4 + 2) / 3}) {
      next.add(from.changed(values, segments, buffers, prefetch, other, stagger));
    }
    if (device.context.hardware.ptx()) {
      next.add(from.changed(values, segments, 2, prefetch, resident, !stagger));
    }
    return next;
  }
}
