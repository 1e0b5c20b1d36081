package org.overlapsave.opencl;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jspecify.annotations.Nullable;
import org.overlapsave.engine.Memory;

/**
 * Owns an in-order command queue, and kernel objects of its own: OpenCL lets only one thread at a
 * time set a kernel's arguments.
 */
final class Commands implements AutoCloseable {
  /** Rows of {@code bytes} each, in a buffer whose rows start {@code pitch} bytes apart. */
  record Block(Memory memory, long offset, long pitch, int rows, long bytes) {}

  private static final long[] CORNER = {0, 0, 0};

  private final Context context;
  private final Calls calls;
  private final cl_command_queue queue;
  private final Map<Build, cl_kernel> kernels = new HashMap<>();

  /** Host buffers that queued transfers use, and that must not be collected before they end. */
  private final List<ByteBuffer> inFlight = new ArrayList<>();

  private @Nullable List<cl_event> events;

  Commands(Context context) {
    this.context = context;
    this.calls = context.calls;
    this.queue = context.newQueue(CL.CL_QUEUE_PROFILING_ENABLE);
  }

  /**
   * Launches a kernel. An argument is a {@link Memory}, a number of the parameter's own type, or an
   * {@code int[]} for a struct of ints.
   */
  void launch(Build build, long groups, int groupSize, List<Object> arguments) {
    cl_kernel kernel = kernels.computeIfAbsent(build, this::newKernel);
    for (int i = 0; i < arguments.size(); i++) {
      calls.check("clSetKernelArg", setArgument(kernel, i, arguments.get(i)));
    }
    long[] global = {groups * groupSize};
    long[] local = {groupSize};
    cl_event event = nextEvent();
    int code = CL.clEnqueueNDRangeKernel(queue, kernel, 1, null, global, local, 0, null, event);
    if (code != CL.CL_SUCCESS) {
      calls.check("clEnqueueNDRangeKernel of " + build.kernel(), code);
    }
    keep(event);
  }

  private cl_kernel newKernel(Build build) {
    return calls.create(
        "clCreateKernel", code -> CL.clCreateKernel(context.program(build), build.kernel(), code));
  }

  private static int setArgument(cl_kernel kernel, int index, Object value) {
    if (value instanceof Memory memory) {
      return CL.clSetKernelArg(kernel, index, Sizeof.cl_mem, Pointer.to(ClMemory.handleOf(memory)));
    } else if (value instanceof Long number) {
      return CL.clSetKernelArg(kernel, index, Long.BYTES, Pointer.to(new long[] {number}));
    } else if (value instanceof Float number) {
      return CL.clSetKernelArg(kernel, index, Float.BYTES, Pointer.to(new float[] {number}));
    } else if (value instanceof Double number) {
      return CL.clSetKernelArg(kernel, index, Double.BYTES, Pointer.to(new double[] {number}));
    }
    int[] ints = value instanceof Integer number ? new int[] {number} : (int[]) value;
    return CL.clSetKernelArg(kernel, index, (long) Integer.BYTES * ints.length, Pointer.to(ints));
  }

  void fill(Memory memory, long bytes, int word) {
    cl_event event = nextEvent();
    Pointer pattern = Pointer.to(new int[] {word});
    calls.check(
        "clEnqueueFillBuffer",
        CL.clEnqueueFillBuffer(
            queue, ClMemory.handleOf(memory), pattern, Integer.BYTES, 0, bytes, 0, null, event));
    keep(event);
  }

  void write(ByteBuffer from, Memory to, long offset) {
    if (from.hasRemaining()) {
      cl_mem buffer = ClMemory.handleOf(to);
      calls.check(
          "clEnqueueWriteBuffer",
          CL.clEnqueueWriteBuffer(
              queue, buffer, false, offset, from.remaining(), hold(from), 0, null, null));
    }
  }

  /** Writes rows that follow each other on the host. */
  void write(ByteBuffer from, Block to) {
    calls.check(
        "clEnqueueWriteBufferRect",
        CL.clEnqueueWriteBufferRect(
            queue,
            ClMemory.handleOf(to.memory),
            false,
            origin(to),
            CORNER,
            region(to),
            to.pitch,
            0,
            to.bytes,
            0,
            hold(from),
            0,
            null,
            null));
  }

  void read(Memory from, long offset, long bytes, ByteBuffer to) {
    read(new Block(from, offset, bytes, 1, bytes), to, bytes);
  }

  void read(Block from, ByteBuffer to, long hostPitch) {
    long extent = (from.rows - 1) * hostPitch + from.bytes;
    if (extent > to.remaining()) {
      throw new IndexOutOfBoundsException(extent + " bytes do not fit in " + to.remaining());
    }
    cl_mem buffer = ClMemory.handleOf(from.memory);
    if (from.rows == 1 || (from.pitch == from.bytes && hostPitch == from.bytes)) {
      calls.check(
          "clEnqueueReadBuffer",
          CL.clEnqueueReadBuffer(
              queue, buffer, false, from.offset, extent, hold(to), 0, null, null));
    } else {
      calls.check(
          "clEnqueueReadBufferRect",
          CL.clEnqueueReadBufferRect(
              queue,
              buffer,
              false,
              origin(from),
              CORNER,
              region(from),
              from.pitch,
              0,
              hostPitch,
              0,
              hold(to),
              0,
              null,
              null));
    }
    flush();
  }

  private static long[] origin(Block block) {
    return new long[] {block.offset % block.pitch, block.offset / block.pitch, 0};
  }

  private static long[] region(Block block) {
    return new long[] {block.bytes, block.rows, 1};
  }

  private Pointer hold(ByteBuffer host) {
    inFlight.add(host);
    return Pointer.toBuffer(host);
  }

  /** Makes sure that the device starts on what is queued. */
  void flush() {
    calls.check("clFlush", CL.clFlush(queue));
  }

  void finish() {
    calls.check("clFinish", CL.clFinish(queue));
    inFlight.clear();
  }

  /** {@return the milliseconds from the start of the first launch or fill to the last one's end} */
  double timed(Runnable work) {
    List<cl_event> all = new ArrayList<>();
    events = all;
    try {
      work.run();
      finish();
      return (clock(all.get(all.size() - 1), CL.CL_PROFILING_COMMAND_END)
              - clock(all.get(0), CL.CL_PROFILING_COMMAND_START))
          / 1e6;
    } finally {
      events = null;
      all.forEach(event -> calls.check("clReleaseEvent", CL.clReleaseEvent(event)));
    }
  }

  private @Nullable cl_event nextEvent() {
    return events == null ? null : new cl_event();
  }

  private void keep(@Nullable cl_event event) {
    if (events != null && event != null) {
      events.add(event);
    }
  }

  private long clock(cl_event event, int moment) {
    long[] nanos = new long[1];
    calls.check(
        "clGetEventProfilingInfo",
        CL.clGetEventProfilingInfo(event, moment, Long.BYTES, Pointer.to(nanos), null));
    return nanos[0];
  }

  @Override
  public void close() {
    try {
      finish();
    } finally {
      kernels.values().forEach(each -> calls.check("clReleaseKernel", CL.clReleaseKernel(each)));
      calls.check("clReleaseCommandQueue", CL.clReleaseCommandQueue(queue));
    }
  }
}
