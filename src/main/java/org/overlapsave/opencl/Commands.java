package org.overlapsave.opencl;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;
import org.jocl.cl_mem;
import org.jspecify.annotations.Nullable;
import org.overlapsave.engine.Memory;
import org.overlapsave.engine.Plan;
import org.overlapsave.model.Precision;

/**
 * Owns an in-order command queue, and kernel objects of its own: OpenCL lets only one thread at a
 * time set a kernel's arguments.
 */
final class Commands implements AutoCloseable {
  /** Rows of {@code bytes} each, in a buffer whose rows start {@code pitch} bytes apart. */
  record Block(Memory memory, long offset, long pitch, int rows, long bytes) {}

  private static final long[] CORNER = {0, 0, 0};
  private static final Build FILL = Build.of("fill", Precision.SINGLE);
  private static final int FILL_GROUP = 256;

  /** Up to here a transfer waits: JOCL hands any other to a thread, which takes longer. */
  private static final long SMALL_BYTES = 256 << 10;

  private final Context context;
  private final Calls calls;
  private final cl_command_queue queue;
  private final Map<Build, Kernel> kernels = new HashMap<>();

  private final ByteBuffer nanos = Calls.direct(Long.BYTES);
  private @Nullable List<cl_event> events;

  Commands(Context context) {
    this.context = context;
    this.calls = context.calls;
    this.queue = context.newQueue(CL.CL_QUEUE_PROFILING_ENABLE);
  }

  void launch(Build build, long groups, int groupSize, List<Object> arguments) {
    Kernel kernel = kernels.computeIfAbsent(build, each -> new Kernel(context, each));
    kernel.set(arguments);
    long[] global = {groups * groupSize};
    long[] local = {groupSize};
    cl_event event = events == null ? null : new cl_event();
    int code =
        CL.clEnqueueNDRangeKernel(queue, kernel.handle, 1, null, global, local, 0, null, event);
    if (code != CL.CL_SUCCESS) {
      calls.check("clEnqueueNDRangeKernel of " + build.kernel(), code);
    }
    if (events != null && event != null) {
      events.add(event);
    }
  }

  /** Sets the first {@code bytes} of a buffer to a repeated word, at the full speed of memory. */
  void fill(Memory memory, long bytes, int word) {
    long words = bytes / Integer.BYTES;
    int group = Math.min(FILL_GROUP, context.hardware.largestGroup());
    launch(FILL, Math.max(1, Plan.ceilDiv(words, 4L * group)), group, List.of(memory, words, word));
  }

  /** Sets the start of a buffer to 1, 2 or 4 words, with no host buffer to keep. */
  void put(Memory memory, int... words) {
    long bytes = (long) Integer.BYTES * words.length;
    calls.check(
        "clEnqueueFillBuffer",
        CL.clEnqueueFillBuffer(
            queue, ClMemory.handleOf(memory), Pointer.to(words), bytes, 0, bytes, 0, null, null));
  }

  void write(ByteBuffer from, Memory to, long offset) {
    if (from.hasRemaining()) {
      cl_mem buffer = ClMemory.handleOf(to);
      calls.check(
          "clEnqueueWriteBuffer",
          CL.clEnqueueWriteBuffer(
              queue,
              buffer,
              from.remaining() <= SMALL_BYTES,
              offset,
              from.remaining(),
              Pointer.toBuffer(from),
              0,
              null,
              null));
    }
  }

  /** Writes rows that follow each other on the host, and waits. */
  void write(ByteBuffer from, Block to) {
    calls.check(
        "clEnqueueWriteBufferRect",
        CL.clEnqueueWriteBufferRect(
            queue,
            ClMemory.handleOf(to.memory),
            true,
            origin(to),
            CORNER,
            region(to),
            to.pitch,
            0,
            to.bytes,
            0,
            Pointer.toBuffer(from),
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
    boolean small = from.rows * from.bytes <= SMALL_BYTES;
    if (from.rows == 1 || (from.pitch == from.bytes && hostPitch == from.bytes)) {
      calls.check(
          "clEnqueueReadBuffer",
          CL.clEnqueueReadBuffer(
              queue, buffer, small, from.offset, extent, Pointer.toBuffer(to), 0, null, null));
    } else {
      calls.check(
          "clEnqueueReadBufferRect",
          CL.clEnqueueReadBufferRect(
              queue,
              buffer,
              small,
              origin(from),
              CORNER,
              region(from),
              from.pitch,
              0,
              hostPitch,
              0,
              Pointer.toBuffer(to),
              0,
              null,
              null));
    }
    if (!small) {
      flush();
    }
  }

  private static long[] origin(Block block) {
    return new long[] {block.offset % block.pitch, block.offset / block.pitch, 0};
  }

  private static long[] region(Block block) {
    return new long[] {block.bytes, block.rows, 1};
  }

  /** Makes sure that the device starts on what is queued. */
  void flush() {
    calls.check("clFlush", CL.clFlush(queue));
  }

  void finish() {
    calls.check("clFinish", CL.clFinish(queue));
  }

  /** {@return the milliseconds from the start of the first launch to the last one's end} */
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

  private long clock(cl_event event, int moment) {
    calls.check(
        "clGetEventProfilingInfo",
        CL.clGetEventProfilingInfo(event, moment, Long.BYTES, Pointer.to(nanos), null));
    return nanos.getLong(0);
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
