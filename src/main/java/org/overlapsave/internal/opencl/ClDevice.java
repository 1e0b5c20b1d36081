package org.overlapsave.internal.opencl;

import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Pinned;
import org.overlapsave.internal.device.Queue;
import org.overlapsave.internal.opencl.runtime.ClContext;
import org.overlapsave.internal.opencl.runtime.ClMemory;
import org.overlapsave.internal.opencl.runtime.ClPinned;
import org.overlapsave.internal.opencl.runtime.Hardware;
import org.overlapsave.internal.opencl.runtime.Sources;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.DeviceInfo;

/** An OpenCL device under one set of kernel settings. */
public final class ClDevice implements Device {
  final ClContext context;
  final KernelSettings settings;

  final CostModel model;

  /** The part of the settings that a tuning file gave. */
  final NavigableMap<String, String> tuned;

  ClDevice(ClContext context, KernelSettings settings, NavigableMap<String, String> tuned) {
    this.context = context;
    this.settings = settings;
    this.tuned = tuned;
    this.model = new CostModel(settings);
  }

  static ClDevice open(Hardware hardware) {
    NavigableMap<String, String> tuned =
        TuningFile.of(hardware).read(System.err::println).orElseGet(TreeMap::new);
    return new ClDevice(
        new ClContext(hardware), KernelSettings.shipped(hardware).with(tuned), tuned);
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
    return tuned.isEmpty()
        ? hash
        : hash + " with " + TuningFile.of(context.hardware).path().getFileName();
  }

  @Override
  public Optional<String> obstacle(Plan plan) {
    return Route.of(plan, settings).isPresent()
        ? Optional.empty()
        : Optional.of(
            "a transform of "
                + plan.convLength()
                + " is too large for the local memory and work-groups of "
                + info().name());
  }

  @Override
  public double cost(Plan plan, int filterCount, long count) {
    return model.microseconds(Route.of(plan, settings).orElseThrow(), count, filterCount) / 1e3;
  }

  @Override
  public int bundle(Plan plan) {
    return Route.of(plan, settings).orElseThrow().rows().lanes();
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
    return new ClQueue(this, scratchBytes);
  }

  @Override
  public long allocatedBytes() {
    return context.allocated.get();
  }
}
