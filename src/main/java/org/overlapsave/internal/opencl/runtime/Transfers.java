package org.overlapsave.internal.opencl.runtime;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;
import org.jocl.cl_mem;
import org.overlapsave.internal.device.Memory;

/**
 * Queues copies between the host and the device, without waiting.
 *
 * <p>JOCL's public methods give each such copy a thread that waits for it, only to keep its buffer
 * from being collected. On NVIDIA's driver those threads spin and take locks, and they cost more
 * than a small copy does. So this class keeps the buffers itself, and calls the native methods
 * behind the public ones.
 */
public final class Transfers {
  /** Rows of {@code bytes} each, in a buffer whose rows start {@code pitch} bytes apart. */
  public record Block(Memory memory, long offset, long pitch, int rows, long bytes) {
    static Block of(Memory memory, long offset, long bytes) {
      return new Block(memory, offset, bytes, 1, bytes);
    }
  }

  /** The two calls of one direction. Reading and writing take the same arguments. */
  private record Direction(NativeCall plain, NativeCall rectangular) {
    Direction(String call) {
      this(
          NativeCall.behind(
              CL.class,
              call,
              cl_command_queue.class,
              cl_mem.class,
              boolean.class,
              long.class,
              long.class,
              Pointer.class,
              int.class,
              cl_event[].class,
              cl_event.class),
          NativeCall.behind(
              CL.class,
              call + "Rect",
              cl_command_queue.class,
              cl_mem.class,
              boolean.class,
              long[].class,
              long[].class,
              long[].class,
              long.class,
              long.class,
              long.class,
              long.class,
              Pointer.class,
              int.class,
              cl_event[].class,
              cl_event.class));
    }
  }

  private static final long[] CORNER = {0, 0, 0};

  private final Direction read = new Direction("clEnqueueReadBuffer");
  private final Direction write = new Direction("clEnqueueWriteBuffer");
  private final Calls calls;
  private final Faults faults;
  private final cl_command_queue queue;
  private final List<ByteBuffer> inFlight = new ArrayList<>();

  Transfers(ClContext context, cl_command_queue queue) {
    this.calls = context.calls;
    this.faults = context.faults;
    this.queue = queue;
  }

  public void write(ByteBuffer from, Memory to, long offset) {
    write(from, Block.of(to, offset, from.remaining()));
  }

  /** Writes rows that follow each other on the host. */
  public void write(ByteBuffer from, Block to) {
    copy(true, to, from, to.bytes);
  }

  public void write(ByteBuffer from, long hostPitch, Block to) {
    copy(true, to, from, hostPitch);
  }

  public void read(Memory from, long bytes, ByteBuffer to) {
    read(Block.of(from, 0, bytes), to, bytes);
  }

  public void read(Block from, ByteBuffer to, long hostPitch) {
    copy(false, from, to, hostPitch);
  }

  /** Lets go of the host's buffers, once the queue has finished. */
  public void ended() {
    inFlight.clear();
  }

  private void copy(boolean toDevice, Block block, ByteBuffer host, long hostPitch) {
    long extent = (block.rows - 1) * hostPitch + block.bytes;
    if (!host.isDirect() || extent > host.remaining()) {
      throw new IllegalArgumentException(host + " is not " + extent + " direct bytes");
    }
    if (extent == 0) {
      return;
    }
    faults.beforeTransfer(toDevice, block.rows * block.bytes);
    Direction direction = toDevice ? write : read;
    inFlight.add(host);
    Object buffer = ClMemory.handleOf(block.memory);
    Pointer pointer = Pointer.toBuffer(host);
    if (block.rows == 1 || (block.pitch == block.bytes && hostPitch == block.bytes)) {
      direction.plain.call(
          calls, queue, buffer, false, block.offset, extent, pointer, 0, null, null);
      return;
    }
    long[] origin = {block.offset % block.pitch, block.offset / block.pitch, 0};
    long[] region = {block.bytes, block.rows, 1};
    direction.rectangular.call(
        calls,
        queue,
        buffer,
        false,
        origin,
        CORNER,
        region,
        block.pitch,
        0L,
        hostPitch,
        0L,
        pointer,
        0,
        null,
        null);
  }
}
