package org.overlapsave.internal.opencl.method;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.device.Scratch;
import org.overlapsave.internal.device.Stretches;
import org.overlapsave.internal.opencl.runtime.Build;
import org.overlapsave.internal.opencl.runtime.Commands;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.Precision;

/** What a method works with: a queue's commands, and the working memory that the queue keeps. */
public final class Workbench implements AutoCloseable {
  private static final int PEAKS_GROUP = 64;
  private static final int NUMBERS_PER_ITEM = 64;

  /** Memory that a method keeps for a queue, beside the scratch memory. */
  public interface Kept {
    void close();
  }

  private final Map<Class<?>, Kept> kept = new HashMap<>();
  private final long scratchLimit;
  private final Device device;
  private final Commands commands;
  private final long mostGroups;
  private final Scratch<Memory> scratch;
  private final Scratch<Memory> keys;

  /** {@code mostGroups} limits a launch, so that a small check makes each work-group go round. */
  public Workbench(Device device, Commands commands, long scratchLimit, long mostGroups) {
    this.device = device;
    this.commands = commands;
    this.scratchLimit = Math.min(scratchLimit, device.info().largestBufferBytes());
    this.mostGroups = mostGroups;
    this.scratch = Scratch.on(device);
    this.keys = Scratch.on(device);
  }

  public Device device() {
    return device;
  }

  public Commands commands() {
    return commands;
  }

  /**
   * {@return the most scratch memory that a method may ask for, if it needs more than its least}
   */
  public long scratchLimit() {
    return scratchLimit;
  }

  /** {@return the one object of this type, which is made on first use and closed with the rest} */
  public <T extends Kept> T kept(Class<T> type, Function<Workbench, T> make) {
    return type.cast(kept.computeIfAbsent(type, key -> make.apply(this)));
  }

  /** {@return the memory of a method's {@link Footprint}} */
  public Memory scratch(long bytes) {
    return scratch.atLeast(bytes);
  }

  /** Launches a kernel that deals out its own work, for which any number of work-groups will do. */
  public void deal(Build build, long groups, int groupSize, List<Object> arguments) {
    commands.launch(build, Math.min(groups, mostGroups), groupSize, arguments);
  }

  /** {@return the build of peaks.cl} */
  public static Build peaks(Precision precision) {
    return Build.of("peaks", precision).with("GROUP", PEAKS_GROUP);
  }

  /** Queues peaks.cl, and returns the memory of its keys, which the next such call uses again. */
  public Memory peaks(Plane plane, int rows, int length, Stretches stretches) {
    long parts = plane.type().parts();
    long count = (long) rows * stretches.count();
    long numbers = Math.min(length, stretches.width()) * parts;
    int shares = (int) Math.max(1, Plan.ceilDiv(numbers, PEAKS_GROUP * NUMBERS_PER_ITEM));
    Memory memory = keys.atLeast(count * Integer.BYTES);
    commands.fill(memory, count * Integer.BYTES, 0);
    commands.launch(
        peaks(plane.type().precision()),
        count * shares,
        PEAKS_GROUP,
        List.of(
            plane.memory(),
            plane.offset() * parts,
            plane.pitch() * parts,
            length * parts,
            stretches.start() * parts,
            stretches.step() * parts,
            stretches.width() * parts,
            stretches.count(),
            shares,
            memory));
    return memory;
  }

  @Override
  public void close() {
    try (keys;
        scratch) {
      kept.values().forEach(Kept::close);
    }
  }
}
