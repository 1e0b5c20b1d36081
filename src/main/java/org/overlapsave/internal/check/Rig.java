package org.overlapsave.internal.check;

import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.device.Queue;
import org.overlapsave.internal.device.Scratch;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.device.Spectra;
import org.overlapsave.internal.plan.Feature;
import org.overlapsave.internal.plan.FilterRows;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Planner;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.model.DeviceInfo;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/**
 * Sets up trials on one device, one at a time. It keeps its noise and its buffers from trial to
 * trial, since making them takes far longer than a kernel.
 */
public final class Rig implements AutoCloseable {
  private static final int BANDWIDTH_RUNS = 5;
  private static final long LEAST_CACHE_BYTES = 8 << 20;

  /** Writing this many times the cache hides both the cache and the launch. */
  private static final int GPU_BANDWIDTH_CACHES = 40;

  /** A server's cache can have hundreds of megabytes, and the buffer counts as host memory. */
  private static final int HOST_BANDWIDTH_CACHES = 8;

  private final Device device;
  private final Queue queue;
  private final Map<SampleType, NoiseSignal> noises = new EnumMap<>(SampleType.class);
  private final Scratch<Memory> signal;
  private final Scratch<Memory> output;
  private final Scratch<Memory> eviction;
  private @Nullable NoiseSignal uploaded;
  private List<Samples> filters = List.of();
  private List<Object> filtersKey = List.of();

  public Rig(Device device) {
    this.device = device;
    this.queue = device.queue(scratchBytes(device.info()));
    this.signal = Scratch.on(device);
    this.output = Scratch.on(device);
    this.eviction = Scratch.on(device);
  }

  /** {@return why the plan cannot be tried at this size on the device, if it cannot} */
  public static Optional<String> obstacle(Device device, Plan plan, Tile size) {
    return Planner.obstacle(device, plan).or(() -> sizeObstacle(device.info(), plan, size));
  }

  /** {@return why the device cannot hold the data of a trial, whatever its method, if it cannot} */
  public static Optional<String> sizeObstacle(DeviceInfo info, Plan plan, Tile size) {
    Operation operation = plan.operation();
    if (operation.precision() == Precision.DOUBLE && !info.doublePrecision()) {
      return Optional.of(info.name() + " has no double precision");
    }
    if (operation.extent(size.count()) > Span.LONGEST) {
      return Optional.of("a launch takes at most " + Span.LONGEST + " samples");
    }
    double signalBytes = signalBytes(operation, size);
    double outputBytes = outputBytes(operation, size);
    double spectraBytes =
        (double) plan.spectrumBytes()
            * size.rows()
            * (operation.has(Feature.PAIRED) ? size.channels() : 1);
    double largest = Math.max(signalBytes, Math.max(outputBytes, spectraBytes));
    // The rest is for scratch memory, the driver and a display.
    long usable = info.memoryBytes() / 4 * 3;
    return shortage(largest, "in one buffer", info.largestBufferBytes(), info)
        .or(() -> shortage(signalBytes + outputBytes + spectraBytes, "in all", usable, info));
  }

  private static Optional<String> shortage(double needed, String how, long there, DeviceInfo info) {
    return needed <= there
        ? Optional.empty()
        : Optional.of(
            String.format(
                Locale.ROOT, "needs %.0f bytes %s; %s has %d", needed, how, info.name(), there));
  }

  private static long scratchBytes(DeviceInfo info) {
    return Math.min(info.largestBufferBytes(), info.memoryBytes() / 8);
  }

  private static double signalBytes(Operation operation, Tile size) {
    return (double) size.channels()
        * Plan.aligned(operation.extent(size.count()))
        * operation.signal().bytes();
  }

  private static double outputBytes(Operation operation, Tile size) {
    return (double) size.channels()
        * size.rows()
        * Plan.aligned(size.count())
        * operation.output().bytes();
  }

  /** Prepares noise filters for the plan. The trial before it must be closed. */
  public Trial trial(Plan plan, Tile size) {
    return trial(plan, size, false);
  }

  /** The same, with the kernels for tiny and huge data if {@code scaled}. */
  public Trial trial(Plan plan, Tile size, boolean scaled) {
    obstacle(device, plan, size).ifPresent(Rig::refuse);
    return trial(plan, size, scaled, (on, rows) -> on.prepare(plan, rows));
  }

  /** The same for a method that is none of the device's own, and prepares its filters itself. */
  public Trial trial(Plan plan, Tile size, BiFunction<Queue, FilterRows, Spectra> prepare) {
    sizeObstacle(device.info(), plan, size).ifPresent(Rig::refuse);
    return trial(plan, size, false, prepare);
  }

  private static void refuse(String obstacle) {
    throw new InputException("%s", obstacle);
  }

  private Trial trial(
      Plan plan, Tile size, boolean scaled, BiFunction<Queue, FilterRows, Spectra> prepare) {
    long outputBytes = (long) outputBytes(plan.operation(), size);
    long signalBytes = (long) signalBytes(plan.operation(), size);
    if (Math.max(outputBytes, output.bytes()) + Math.max(signalBytes, signal.bytes())
        > device.info().memoryBytes() / 2) {
      output.close();
      signal.close();
    }
    NoiseSignal noise = noises.computeIfAbsent(plan.operation().signal(), NoiseSignal::new);
    boolean stale = !noise.equals(uploaded) || signal.bytes() < signalBytes;
    Memory samples = signal.atLeast(signalBytes);
    if (stale) {
      noise.upload(queue, samples);
      uploaded = noise;
    }
    Plane plane =
        new Plane(
            output.atLeast(outputBytes), plan.operation().output(), 0, Plan.aligned(size.count()));
    Trial.Data data = new Trial.Data(noise, samples, filters(plan.operation(), size), plane);
    return new Trial(device, queue, plan, data, size, scaled, prepare);
  }

  /** The points of a case follow each other, and have the same filters. */
  private List<Samples> filters(Operation operation, Tile size) {
    int count = size.rows() * (operation.has(Feature.PAIRED) ? size.channels() : 1);
    long seed = operation.extent(size.count());
    List<Object> key = List.of(operation.taps(), operation.filterLength(), count, seed);
    if (!key.equals(filtersKey)) {
      filters = Noise.filters(operation.taps(), operation.filterLength(), count, seed);
      filtersKey = key;
    }
    return filters;
  }

  /** Pushes a trial's data out of the device's caches. */
  public void evictCache() {
    long bytes = cacheTimes(2);
    queue.poison(eviction.atLeast(bytes), bytes);
    queue.finish();
  }

  /** {@return the bytes a second that the device can write; no trial may be open} */
  public double writeBandwidth() {
    boolean gpu = device.info().kind() == DeviceInfo.Kind.GPU;
    return writeBandwidth(gpu ? GPU_BANDWIDTH_CACHES : HOST_BANDWIDTH_CACHES);
  }

  /** The same in a buffer of this many times the device's cache. */
  public double writeBandwidth(int caches) {
    long bytes = cacheTimes(caches);
    Memory memory = output.atLeast(bytes);
    double best = Double.POSITIVE_INFINITY;
    for (int run = 0; run < BANDWIDTH_RUNS; run++) {
      best = Math.min(best, queue.timed(() -> queue.poison(memory, bytes)));
    }
    return bytes / best * 1e3;
  }

  private long cacheTimes(int factor) {
    DeviceInfo info = device.info();
    long wanted = factor * Math.max(info.cacheBytes(), LEAST_CACHE_BYTES);
    return Math.min(wanted, scratchBytes(info)) / 1024 * 1024;
  }

  @Override
  public void close() {
    try (signal;
        output;
        eviction) {
      queue.close();
    }
  }
}
