package org.overlapsave.internal.run;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.plan.Bank;
import org.overlapsave.internal.plan.Budget;
import org.overlapsave.internal.plan.Feature;
import org.overlapsave.internal.plan.Group;
import org.overlapsave.internal.plan.Grouping;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Options;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Planner;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.internal.plan.Tiler;
import org.overlapsave.model.DeviceException;
import org.overlapsave.model.InputException;

/** Chooses the groups of filters and their plans for each shape of call, and remembers them. */
final class Plans {
  private static final int MOST_SHAPES = 256;

  /** A plan that is prepared wins over a faster one unless it costs this many times as much. */
  private static final double LOYALTY = 1.02;

  /** A stream cannot pause for a kernel build whenever its blocks change size. */
  private static final double STREAM_LOYALTY = 2;

  /** Spectra that do not all fit are prepared again in each call: worth a slower plan to avoid. */
  private static final double PARTS_PENALTY = 2;

  /** What one more group costs beside its kernels: a wait, and sending the signal again. */
  private static final double GROUP_MILLISECONDS = 0.03;

  private static final double SENT_BYTES_PER_MILLISECOND = 2e7;

  /** A screen is worth its kernels and its spectra if it takes less than this share of the time. */
  private static final double SCREEN_SHARE = 0.8;

  /** A screen needs the memory for this many filters, and transforms, at once to be efficient. */
  private static final int SCREEN_BATCH = 16;

  /** After this many plans have failed, the driver is at fault rather than a layout. */
  private static final int MOST_FAILURES = 3;

  /** A group, and the way to run it. */
  record Planned(Group group, Plan plan) {}

  /**
   * What decides a call's plans.
   *
   * @param operation that of the bank as a whole, with the features that its sink needs
   * @param count the output samples in a row, or in a stream's block
   * @param sent whether the signal must be sent to the device
   */
  record Shape(Operation operation, int channels, long count, boolean sent, boolean stream) {}

  private final Device device;
  private final Budget budget;
  private final Options options;
  private final Grouping grouping;
  private final SpectraCache cache;
  private final Map<Shape, List<Planned>> chosen = new HashMap<>();

  Plans(Device device, Budget budget, Bank bank, SpectraCache cache) {
    this.device = device;
    this.budget = budget;
    this.options = bank.options();
    this.grouping = new Grouping(bank);
    this.cache = cache;
  }

  /** {@return the plans for a shape, those of the longest filters first} */
  List<Planned> choose(Shape shape) {
    if (chosen.size() > MOST_SHAPES) {
      chosen.clear();
    }
    return chosen.computeIfAbsent(
        shape, key -> planned(grouping.cheapest(group -> price(shape, group)), shape));
  }

  /** As {@link #choose}, with a group for each length of filter. */
  List<Planned> chooseByLength(Shape shape) {
    return planned(grouping.byLength(), shape);
  }

  void forget() {
    chosen.clear();
  }

  private List<Planned> planned(List<Group> groups, Shape shape) {
    return groups.stream()
        .sorted(Comparator.comparingInt(group -> -group.length()))
        .map(
            group ->
                new Planned(group, screened(shape, group, admitted(() -> cheapest(shape, group)))))
        .toList();
  }

  /**
   * {@return the plan with the screen that pays best, if one does and works} The exact plan is
   * chosen without regard to the screen, so that the hits do not depend on it.
   */
  private Plan screened(Shape shape, Group group, Plan exact) {
    Optional<Plan> best = options.screen() ? bestScreen(shape, group, exact) : Optional.empty();
    try {
      best.ifPresent(device::admit);
      return best.orElse(exact);
    } catch (DeviceException failure) {
      return exact; // The device keeps the cause among its faults.
    }
  }

  private Optional<Plan> bestScreen(Shape shape, Group group, Plan exact) {
    if (!budget.screens()) {
      return Optional.empty();
    }
    Tile size = size(shape, group);
    double limit = SCREEN_SHARE * inLaunches(exact, size);
    boolean whole = budget.spectra(exact) >= size.rows();
    return Planner.screened(device, exact).stream()
        .filter(plan -> budget.spectra(plan) >= (whole ? size.rows() : SCREEN_BATCH))
        .filter(plan -> SCREEN_BATCH * leastBuffer(plan) <= budget.buffer())
        .filter(plan -> inLaunches(plan, size) < limit || cache.has(plan, group))
        .min(Comparator.comparingDouble(plan -> price(shape, group, plan)));
  }

  /**
   * {@return the cost of a tile as the scratch memory cuts it; each cut costs a screen several
   * kernels}
   */
  private double inLaunches(Plan plan, Tile size) {
    Tile first =
        Tiler.byScratch(plan, size, device.footprint(plan), budget.scratch()).iterator().next();
    return device.cost(plan, first) * size.volume() / first.volume();
  }

  /** {@return the fastest plan that works, whatever method and length the user fixed} */
  Plan any(Operation operation, Tile size) {
    return admitted(
        () -> fitting(operation, Planner.rank(device, operation, size, null, 0)).get(0));
  }

  /** A plan that fails has an obstacle from then on, so the next choice is another. */
  private Plan admitted(Supplier<Plan> choice) {
    Plan plan = choice.get();
    for (int failures = 1; ; failures++) {
      try {
        device.admit(plan);
        return plan;
      } catch (DeviceException failure) {
        if (failures == MOST_FAILURES) {
          throw failure;
        }
        try {
          plan = choice.get();
        } catch (InputException noneLeft) {
          throw failure;
        }
      }
    }
  }

  /** It counts on the screen even if that is turned off, so that the groups stay the same. */
  private double price(Shape shape, Group group) {
    Tile size = size(shape, group);
    double sent =
        (double) size.channels()
            * shape.operation().extent(size.count())
            * shape.operation().signal().bytes();
    Plan exact = cheapest(shape, group);
    Plan plan = bestScreen(shape, group, exact).orElse(exact);
    return price(shape, group, plan)
        + (plan.screened() ? 2 : 1) * GROUP_MILLISECONDS
        + (shape.sent() ? sent / SENT_BYTES_PER_MILLISECOND : 0);
  }

  private double price(Shape shape, Group group, Plan plan) {
    Tile size = size(shape, group);
    long spectra = (long) size.rows() * (options.paired() ? size.channels() : 1);
    double loyalty = shape.stream() ? STREAM_LOYALTY : LOYALTY;
    return device.cost(plan, size)
        * (budget.spectra(plan) < spectra ? PARTS_PENALTY : 1)
        / (cache.has(plan, group) ? loyalty : 1);
  }

  private Plan cheapest(Shape shape, Group group) {
    Operation operation = shape.operation().withFilterLength(group.length());
    if (!group.scattered()) {
      operation = operation.without(Feature.SCATTERED);
    }
    return possible(operation, size(shape, group)).stream()
        .min(Comparator.comparingDouble(plan -> price(shape, group, plan)))
        .orElseThrow();
  }

  /** Beyond the most indices the ranking stays the same, and a device need not count so far. */
  private static Tile size(Shape shape, Group group) {
    Tile all = group.output(shape.channels(), 1);
    long most = Math.max(1, Tiler.MOST_INDICES / shape.operation().decimation());
    return Tile.of(all.channels(), all.rows(), Math.min(shape.count(), most));
  }

  /** {@return the plans that the user's options allow, fastest first, or throws} */
  List<Plan> possible(Operation operation, Tile size) {
    return fitting(
        operation, Planner.rank(device, operation, size, options.method(), options.convLength()));
  }

  private List<Plan> fitting(Operation operation, List<Plan> plans) {
    List<Plan> fitting =
        plans.stream().filter(plan -> leastBuffer(plan) <= budget.buffer()).toList();
    if (fitting.isEmpty()) {
      throw new InputException(
          "filters of %d taps need %d bytes on %s, but the memory limit is %d",
          operation.filterLength(),
          budget.needed(plans.stream().mapToLong(this::leastBuffer).min().orElseThrow()),
          budget.device().name(),
          budget.limit());
    }
    return fitting;
  }

  /** {@return the memory for one transform of one filter} */
  private long leastBuffer(Plan plan) {
    long output = Plan.aligned(plan.samples(1)) * plan.operation().output().bytes();
    return Math.max(Math.max(output, plan.spectrumBytes()), device.footprint(plan).leastBytes());
  }
}
