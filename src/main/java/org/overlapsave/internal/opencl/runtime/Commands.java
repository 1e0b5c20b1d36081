package org.overlapsave.internal.opencl.runtime;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;
import org.jspecify.annotations.Nullable;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.Precision;

/**
 * Owns an in-order command queue, and kernel objects of its own: OpenCL lets only one thread at a
 * time set a kernel's arguments.
 */
public final class Commands implements AutoCloseable {
  private static final Build FILL = Build.of("fill", Precision.SINGLE);
  private static final int FILL_GROUP = 256;

  private final ClContext context;
  private final Calls calls;
  private final Map<Build, Kernel> kernels = new HashMap<>();

  private final ByteBuffer nanos = Calls.direct(Long.BYTES);
  private cl_command_queue queue;
  private Transfers transfers;
  private boolean profiling;
  private boolean launched;
  private @Nullable List<cl_event> events;

  public Commands(ClContext context) {
    this.context = context;
    this.calls = context.calls;
    this.queue = context.newQueue(0);
    this.transfers = new Transfers(context, queue);
  }

  public ClContext context() {
    return context;
  }

  public Transfers transfers() {
    return transfers;
  }

  /** A queue that keeps time is slower to use, so it takes this one's place only when needed. */
  private void keepTime() {
    if (!profiling) {
      finish();
      cl_command_queue plain = queue;
      queue = context.newQueue(CL.CL_QUEUE_PROFILING_ENABLE);
      transfers = new Transfers(context, queue);
      profiling = true;
      calls.check("clReleaseCommandQueue", CL.clReleaseCommandQueue(plain));
    }
  }

  public void launch(Build build, long groups, int groupSize, List<Object> arguments) {
    launch(build, new long[] {groups}, new int[] {groupSize}, arguments);
  }

  /** Launches in one to three dimensions, with the number and size of the work-groups in each. */
  public void launch(Build build, long[] groups, int[] groupSize, List<Object> arguments) {
    long[] global = new long[groups.length];
    long[] local = new long[groups.length];
    long items = 1;
    for (int i = 0; i < groups.length; i++) {
      local[i] = groupSize[i];
      global[i] = groups[i] * groupSize[i];
      items *= groupSize[i];
    }
    Kernel kernel = kernel(build);
    kernel.checkGroup(items);
    kernel.set(arguments);
    context.faults.beforeLaunch(build);
    if (!launched && context.poclCache != null) {
      context.poclCache.begin(); // PoCL compiles a kernel when its turn in the queue comes.
      launched = true;
    }
    cl_event event = events == null ? null : new cl_event();
    int code =
        CL.clEnqueueNDRangeKernel(
            queue, kernel.handle, global.length, null, global, local, 0, null, event);
    if (code != CL.CL_SUCCESS) {
      throw kernel.refusal(code, items);
    }
    if (events != null && event != null) {
      events.add(event);
    }
  }

  /** Builds a kernel, and throws unless it allows a work-group of this many items. */
  public void prepare(Build build, int groupSize) {
    kernel(build).checkGroup(groupSize);
  }

  private Kernel kernel(Build build) {
    return kernels.computeIfAbsent(build, each -> new Kernel(context, each));
  }

  /** Sets the first {@code bytes} of a buffer to a repeated word, at the full speed of memory. */
  public void fill(Memory memory, long bytes, int word) {
    long words = bytes / Integer.BYTES;
    int group = Math.min(FILL_GROUP, context.hardware.largestGroup());
    launch(FILL, Math.max(1, Plan.ceilDiv(words, 4L * group)), group, List.of(memory, words, word));
  }

  /** Makes sure that the device starts on what is queued. */
  public void flush() {
    calls.check("clFlush", CL.clFlush(queue));
  }

  public void finish() {
    calls.check("clFinish", CL.clFinish(queue));
    transfers.ended();
    if (launched && context.poclCache != null) {
      context.poclCache.end();
      launched = false;
    }
    context.faults.afterFinish();
  }

  /** {@return the milliseconds from the start of the first launch to the last one's end} */
  public double timed(Runnable work) {
    return ticks(work) * context.nanosPerTick() / 1e6;
  }

  /** {@return the same time in the units of the device's clock} */
  long ticks(Runnable work) {
    keepTime();
    List<cl_event> all = new ArrayList<>();
    events = all;
    try {
      work.run();
      calls.check("clWaitForEvents", CL.clWaitForEvents(all.size(), all.toArray(cl_event[]::new)));
      finish();
      return clock(all.get(all.size() - 1), CL.CL_PROFILING_COMMAND_END)
          - clock(all.get(0), CL.CL_PROFILING_COMMAND_START);
    } finally {
      events = null;
      all.forEach(event -> calls.check("clReleaseEvent", CL.clReleaseEvent(event)));
    }
  }

  private long clock(cl_event event, int moment) {
    calls.check(
        "clGetEventProfilingInfo",
        CL.clGetEventProfilingInfo(event, moment, Long.BYTES, Pointer.to(nanos), null));
    return context.faults.clock(nanos.getLong(0));
  }

  @Override
  public void close() {
    try {
      finish();
    } finally {
      kernels.values().forEach(Kernel::close);
      calls.check("clReleaseCommandQueue", CL.clReleaseCommandQueue(queue));
    }
  }
}
