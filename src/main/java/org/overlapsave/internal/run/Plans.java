package org.overlapsave.internal.run;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.device.Planner;
import org.overlapsave.internal.device.Spectra;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.InputException;

/** Chooses a plan for each shape of job, and keeps the spectra of those used last. */
final class Plans implements AutoCloseable {
  private static final int MOST_SHAPES = 256;

  /** Spectra that are not in use are dropped beyond this, however high the limit is. */
  private static final long MOST_KEPT_BYTES = 256 << 20;

  /** A plan that is prepared wins over a faster one unless it costs this many times as much. */
  private static final double LOYALTY = 1.02;

  /** A stream cannot pause for a kernel build whenever its blocks change size. */
  private static final double STREAM_LOYALTY = 2;

  /** Spectra in groups are prepared again in each call, which is worth a slower plan to avoid. */
  private static final double GROUP_PENALTY = 2;

  private record Shape(Operation job, long count, boolean stream) {}

  private record Group(Plan plan, int firstFilter) {}

  private final Device device;
  private final Settings settings;
  private final Budget budget;
  private final int filterCount;
  private final Map<Shape, Plan> chosen = new HashMap<>();
  private final Map<Group, Spectra> prepared = new LinkedHashMap<>(16, 0.75f, true);

  Plans(Device device, Settings settings, Budget budget, int filterCount) {
    this.device = device;
    this.settings = settings;
    this.budget = budget;
    this.filterCount = filterCount;
  }

  Plan choose(Operation job, Window window) {
    if (chosen.size() > MOST_SHAPES) {
      chosen.clear();
    }
    boolean stream = window.blockLength() > 0;
    Shape shape = new Shape(job, stream ? window.blockLength() : window.count(), stream);
    return chosen.computeIfAbsent(shape, this::cheapest);
  }

  private Plan cheapest(Shape shape) {
    // Beyond this the ranking stays the same, and a device need not count that many transforms.
    long count = Math.min(shape.count(), 1 << 30);
    List<Plan> ranked =
        Planner.rank(
            device, shape.job(), filterCount, count, settings.method(), settings.convLength());
    double loyalty = shape.stream() ? STREAM_LOYALTY : LOYALTY;
    ToDoubleFunction<Plan> price =
        plan ->
            device.cost(plan, filterCount, count)
                * (groupSize(plan) < filterCount ? GROUP_PENALTY : 1)
                / (prepared.containsKey(new Group(plan, 0)) ? loyalty : 1);
    return ranked.stream()
        .filter(plan -> leastSlot(plan) <= budget.slot())
        .min(Comparator.comparingDouble(price))
        .orElseThrow(
            () ->
                new InputException(
                    "filters of %d taps need %d bytes on %s, but the memory limit is %d",
                    shape.job().filterLength(),
                    budget.needed(ranked.stream().mapToLong(this::leastSlot).min().orElseThrow()),
                    budget.device().name(),
                    budget.limit()));
  }

  /** {@return the memory for one transform of one filter} */
  private long leastSlot(Plan plan) {
    return Math.max(plan.spectrumBytes(), Planner.leastScratchBytes(device, plan));
  }

  /** {@return the filters whose spectra fit at once} */
  int groupSize(Plan plan) {
    return (int) Math.max(1, Math.min(filterCount, budget.spectra() / plan.spectrumBytes() - 1));
  }

  /** Returns a group's spectra. It may close others, so no queue may have work left. */
  Spectra spectra(Plan plan, int firstFilter, Supplier<Spectra> prepare) {
    Group group = new Group(plan, firstFilter);
    Spectra spectra = prepared.get(group);
    if (spectra == null) {
      long room = Math.max(0, budget.spectra() - bytes(plan, groupSize(plan)));
      keepAtMost(Math.min(MOST_KEPT_BYTES, room));
      spectra = prepare.get();
      prepared.put(group, spectra);
    }
    return spectra;
  }

  private void keepAtMost(long bytes) {
    long held = prepared.values().stream().mapToLong(Plans::bytes).sum();
    for (Iterator<Spectra> oldest = prepared.values().iterator(); held > bytes; ) {
      Spectra spectra = oldest.next();
      oldest.remove();
      held -= bytes(spectra);
      spectra.close();
    }
  }

  private static long bytes(Spectra spectra) {
    return bytes(spectra.plan(), spectra.filterCount());
  }

  /** A device may keep twiddles beside the spectra, which take as much as one of them. */
  private static long bytes(Plan plan, int filters) {
    return (filters + 1) * plan.spectrumBytes();
  }

  @Override
  public void close() {
    keepAtMost(0);
  }
}
