package org.overlapsave.internal.check;

import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.device.Planner;
import org.overlapsave.internal.device.Queue;
import org.overlapsave.internal.device.Scratch;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.DeviceInfo;
import org.overlapsave.model.InputException;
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
  private final Scratch signal;
  private final Scratch output;
  private final Scratch eviction;
  private @Nullable NoiseSignal uploaded;

  public Rig(Device device) {
    this.device = device;
    this.queue = device.queue(scratchBytes(device.info()));
    this.signal = new Scratch(device);
    this.output = new Scratch(device);
    this.eviction = new Scratch(device);
  }

  /** {@return why the plan cannot be tried at this size on the device, if it cannot} */
  public static Optional<String> obstacle(Device device, Plan plan, int length, int filterCount) {
    return Planner.obstacle(device, plan)
        .or(() -> sizeObstacle(device.info(), plan, length, filterCount));
  }

  private static Optional<String> sizeObstacle(
      DeviceInfo info, Plan plan, int length, int filterCount) {
    if (length > Span.LONGEST) {
      return Optional.of("a launch takes at most " + Span.LONGEST + " samples");
    }
    double signalBytes = (double) length * plan.job().signal().bytes();
    double outputBytes = (double) Plan.aligned(length) * filterCount * plan.job().output().bytes();
    double spectraBytes = (double) plan.spectrumBytes() * filterCount;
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

  /** Prepares noise filters for the plan. The trial before it must be closed. */
  public Trial trial(Plan plan, int length, int filterCount) {
    Optional<String> obstacle = obstacle(device, plan, length, filterCount);
    if (obstacle.isPresent()) {
      throw new InputException("%s", obstacle.get());
    }
    SampleType outputType = plan.job().output();
    long pitch = Plan.aligned(length);
    long outputBytes = pitch * filterCount * outputType.bytes();
    long signalBytes = (long) length * plan.job().signal().bytes();
    if (Math.max(outputBytes, output.bytes()) + Math.max(signalBytes, signal.bytes())
        > device.info().memoryBytes() / 2) {
      output.close();
      signal.close();
    }
    NoiseSignal noise = noises.computeIfAbsent(plan.job().signal(), NoiseSignal::new);
    boolean stale = !noise.equals(uploaded) || signal.bytes() < signalBytes;
    Memory samples = signal.atLeast(signalBytes);
    if (stale) {
      noise.upload(queue, samples);
      uploaded = noise;
    }
    Plane plane = new Plane(output.atLeast(outputBytes), outputType, 0, pitch);
    SampleType tapType = SampleType.of(plan.job().precision(), plan.job().complexFilters());
    List<Samples> filters = Noise.filters(tapType, plan.job().filterLength(), filterCount, length);
    return new Trial(device, queue, plan, noise, samples, length, filters, plane);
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
    long bytes = cacheTimes(gpu ? GPU_BANDWIDTH_CACHES : HOST_BANDWIDTH_CACHES);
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
