package org.overlapsave.opencl;

import java.util.Optional;
import org.overlapsave.engine.Device;
import org.overlapsave.engine.Memory;
import org.overlapsave.engine.Pinned;
import org.overlapsave.engine.Plan;
import org.overlapsave.engine.Queue;
import org.overlapsave.model.DeviceInfo;

/** An OpenCL device under one set of kernel settings. */
public final class ClDevice implements Device {
  final Context context;
  final Settings settings;

  ClDevice(Context context, Settings settings) {
    this.context = context;
    this.settings = settings;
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
    return Sources.hash(Sources.all() + settings.text());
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
    Route route = Route.of(plan, settings).orElseThrow();
    double passes =
        plan.method() == org.overlapsave.model.Method.SHARED ? 1 : 3 + 2 * route.columns().size();
    return 1e-9
        * passes
        * plan.transforms(count)
        * plan.convLength()
        * (filterCount + 1)
        * Build.log2(plan.convLength());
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
