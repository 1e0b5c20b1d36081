package org.overlapsave.internal.opencl;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.device.Harmonics;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Pinned;
import org.overlapsave.internal.device.Queue;
import org.overlapsave.internal.opencl.method.ClMethod;
import org.overlapsave.internal.opencl.method.KernelSettings;
import org.overlapsave.internal.opencl.method.Methods;
import org.overlapsave.internal.opencl.method.ShippedSettings;
import org.overlapsave.internal.opencl.runtime.Build;
import org.overlapsave.internal.opencl.runtime.ClContext;
import org.overlapsave.internal.opencl.runtime.ClMemory;
import org.overlapsave.internal.opencl.runtime.ClPinned;
import org.overlapsave.internal.opencl.runtime.Folders;
import org.overlapsave.internal.opencl.runtime.Hardware;
import org.overlapsave.internal.opencl.runtime.Sources;
import org.overlapsave.internal.opencl.screen.ScreenMethod;
import org.overlapsave.internal.plan.Footprint;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.internal.plan.UserStep;
import org.overlapsave.model.DeviceException;
import org.overlapsave.model.DeviceInfo;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Precision;

/**
 * An OpenCL device under one set of kernel settings. A layout that does not build, launch or pass
 * its check gives way to a more modest one, and at last to plain OpenCL C.
 */
public final class ClDevice implements Device {
  private static final int MOST_PLANS = 4096;

  final ClContext context;
  final KernelSettings settings;

  /** The part of the settings that a tuning file gave. */
  final NavigableMap<String, String> tuned;

  /** The ways to run a plan, the best first. */
  private final Function<Plan, Stream<ClMethod>> ways;

  private final @Nullable SelfCheck check;
  private final long mostGroups;
  private final Map<Plan, Optional<ClMethod>> methods = new ConcurrentHashMap<>();

  /** Why kernels were turned down, by their builds for ordinary data. */
  private final Map<List<Build>, String> faults;

  /** Where its bandwidth is remembered, until it is known; then null. */
  private volatile @Nullable Path unmeasured;

  /** The settings with that bandwidth. */
  private volatile KernelSettings measured;

  private @Nullable ClDevice portable;

  /** {@code passes} is the folder in which what it finds out about the device is remembered. */
  ClDevice(
      ClContext context, KernelSettings settings, NavigableMap<String, String> tuned, Path passes) {
    this.context = context;
    this.settings = settings;
    this.tuned = tuned;
    this.unmeasured = passes;
    this.measured = settings;
    this.ways =
        plan ->
            measured
                .fallbacks()
                .flatMap(
                    each ->
                        (plan.screened() ? ScreenMethod.of(plan, each) : Methods.of(plan, each))
                            .stream());
    this.check = new SelfCheck(context, passes);
    this.mostGroups = Long.MAX_VALUE;
    this.faults = new ConcurrentHashMap<>();
  }

  private ClDevice(ClDevice base, Function<Plan, Stream<ClMethod>> ways, long mostGroups) {
    this.context = base.context;
    this.settings = base.settings;
    this.tuned = base.tuned;
    this.measured = base.measured;
    this.ways = ways;
    this.check = null;
    this.mostGroups = mostGroups;
    this.faults = Map.of();
  }

  /**
   * This starts the device, so it waits until a cost is needed. A sweep's own process only asks
   * what can run, and must leave the card to its worker.
   */
  private void measureBandwidth() {
    if (unmeasured == null) {
      return;
    }
    synchronized (this) {
      Path folder = unmeasured;
      if (folder != null) {
        measured = Bandwidth.apply(this, folder);
        if (!measured.entries().equals(settings.entries())) {
          methods.clear();
        }
        unmeasured = null;
      }
    }
  }

  static ClDevice open(Hardware hardware) {
    NavigableMap<String, String> tuned =
        TuningFile.of(hardware).read(System.err::println).orElseGet(TreeMap::new);
    return new ClDevice(
        new ClContext(hardware), ShippedSettings.of(hardware).with(tuned), tuned, checked());
  }

  private static Path checked() {
    return Folders.cache().resolve("checked");
  }

  /** {@return this device in plain OpenCL C, untuned, with the settings of an unknown maker's} */
  public synchronized ClDevice portable() {
    if (portable == null) {
      portable =
          new ClDevice(
              context, ShippedSettings.portable(context.hardware), new TreeMap<>(), checked());
      portable.portable = portable;
    }
    return portable;
  }

  synchronized boolean isPortable() {
    return equals(portable);
  }

  /**
   * {@return this device with one given way to run each plan, or none} It has no check of its own
   * and no fallback, so whoever uses it must verify its results.
   */
  public ClDevice running(Function<Plan, Optional<ClMethod>> method) {
    return new ClDevice(this, plan -> method.apply(plan).stream(), Long.MAX_VALUE);
  }

  /** {@return this device as it is now, without checks, and with at most so many work-groups} */
  ClDevice unchecked(long groups) {
    return new ClDevice(this, plan -> method(plan).stream(), groups);
  }

  @Override
  public DeviceInfo info() {
    return context.hardware.info();
  }

  /** {@return whether it shares the host's memory} */
  public boolean integrated() {
    return context.hardware.integrated();
  }

  @Override
  public String kernels() {
    String hash = Sources.hash(Sources.all() + KernelSettings.text(settings.entries()));
    if (isPortable()) {
      return hash + " with the portable settings";
    }
    return tuned.isEmpty()
        ? hash
        : hash + " with " + TuningFile.of(context.hardware).path().getFileName();
  }

  /** {@return the best way to run a plan that has not been turned down} */
  Optional<ClMethod> method(Plan plan) {
    if (methods.size() > MOST_PLANS) {
      methods.clear();
    }
    return methods.computeIfAbsent(
        plan,
        key ->
            ways.apply(key)
                .filter(way -> faults.isEmpty() || !faults.containsKey(way.builds(false)))
                .findFirst());
  }

  @Override
  public Optional<String> obstacle(Plan plan) {
    if (method(plan).isPresent()) {
      return Optional.empty();
    }
    return fault(plan)
        .or(
            () ->
                Optional.of(
                    "a transform of "
                        + plan.convLength()
                        + " is too large for the local memory and work-groups of "
                        + info().name()));
  }

  private Optional<String> fault(Plan plan) {
    return ways.apply(plan)
        .map(way -> faults.get(way.builds(false)))
        .filter(Objects::nonNull)
        .reduce((first, plainest) -> plainest)
        .map(
            cause ->
                "the driver "
                    + info().driver()
                    + " cannot run these kernels rightly on "
                    + info().name()
                    + "; update it, or choose another device ('ols devices' lists them, and"
                    + " --device jvm needs no driver). The cause: "
                    + cause);
  }

  @Override
  public void admit(Plan plan) {
    admitted(plan);
  }

  /** {@return the best way to run a plan that passes its check} */
  ClMethod admitted(Plan plan) {
    requireUserStep(plan.operation());
    measureBandwidth();
    while (true) {
      ClMethod method =
          method(plan).orElseThrow(() -> new DeviceException("%s", obstacle(plan).orElseThrow()));
      if (passes(method, false)) {
        return method;
      }
    }
  }

  /** Scaled kernels are rare, so they are checked on first use, when it is too late for others. */
  void admitScaled(ClMethod method) {
    if (!passes(method, true)) {
      throw new DeviceException("%s", fault(method.plan()).orElseThrow());
    }
  }

  void admitPeaks(Precision precision) {
    if (check != null) {
      check.requirePeaks(this, precision);
    }
  }

  void admitSums(Harmonics harmonics, Precision precision) {
    if (check != null) {
      check.requireSums(this, harmonics, precision);
    }
  }

  private boolean passes(ClMethod method, boolean scaled) {
    try {
      if (check != null) {
        check.require(this, method, scaled);
      }
      return true;
    } catch (DeviceException failure) {
      faults.put(method.builds(false), String.valueOf(failure.getMessage()));
      methods.clear();
      return false;
    }
  }

  /** A mistake in the user's own code is no fault of the driver's. */
  private void requireUserStep(Operation operation) {
    UserStep user = operation.step().user();
    if (user != null) {
      try {
        context.program(ClQueue.stepBuild(operation));
      } catch (DeviceException e) {
        String log =
            String.valueOf(e.getMessage()).lines().skip(1).collect(Collectors.joining("\n"));
        throw new InputException("%s does not build on %s:%n%s", user.name(), info().name(), log);
      }
    }
  }

  @Override
  public List<String> faults() {
    return faults.values().stream().sorted().distinct().toList();
  }

  @Override
  public double cost(Plan plan, Tile size) {
    measureBandwidth();
    return method(plan).map(way -> way.microseconds(size) / 1e3).orElse(Double.POSITIVE_INFINITY);
  }

  @Override
  public Footprint footprint(Plan plan) {
    return method(plan).map(ClMethod::footprint).orElse(new Footprint(1, 0, 0));
  }

  @Override
  public boolean screens() {
    return settings.screens();
  }

  @Override
  public Memory allocate(long bytes) {
    return new ClMemory(context, bytes);
  }

  @Override
  public Pinned pin(int bytes) {
    return new ClPinned(context, bytes);
  }

  @Override
  public Queue queue(long scratchBytes) {
    return new ClQueue(this, scratchBytes, mostGroups);
  }

  @Override
  public long allocatedBytes() {
    return context.allocated.get();
  }
}
