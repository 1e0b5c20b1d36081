package org.overlapsave.internal.opencl.runtime;

import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_command_queue;
import org.jspecify.annotations.Nullable;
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
  private record Direction(Method plain, Method rectangular) {
    Direction(String call) {
      this(behind(call), behind(call + "Rect"));
    }
  }

  private static final String NATIVE = "Native";
  private static final Direction READ = new Direction("clEnqueueReadBuffer");
  private static final Direction WRITE = new Direction("clEnqueueWriteBuffer");
  private static final long[] CORNER = {0, 0, 0};

  private final Calls calls;
  private final Faults faults;
  private final cl_command_queue queue;
  private final List<ByteBuffer> inFlight = new ArrayList<>();

  Transfers(ClContext context, cl_command_queue queue) {
    this.calls = context.calls;
    this.faults = context.faults;
    this.queue = queue;
  }

  private static Method behind(String call) {
    Method method =
        Arrays.stream(CL.class.getDeclaredMethods())
            .filter(each -> each.getName().equals(call + NATIVE))
            .findFirst()
            .orElseThrow(() -> new IllegalStateException("this JOCL has no " + call + NATIVE));
    method.setAccessible(true);
    return method;
  }

  public void write(ByteBuffer from, Memory to, long offset) {
    write(from, Block.of(to, offset, from.remaining()));
  }

  /** Writes rows that follow each other on the host. */
  public void write(ByteBuffer from, Block to) {
    copy(WRITE, to, from, to.bytes);
  }

  public void read(Memory from, long bytes, ByteBuffer to) {
    read(Block.of(from, 0, bytes), to, bytes);
  }

  public void read(Block from, ByteBuffer to, long hostPitch) {
    copy(READ, from, to, hostPitch);
  }

  /** Lets go of the host's buffers, once the queue has finished. */
  public void ended() {
    inFlight.clear();
  }

  private void copy(Direction direction, Block block, ByteBuffer host, long hostPitch) {
    long extent = (block.rows - 1) * hostPitch + block.bytes;
    if (!host.isDirect() || extent > host.remaining()) {
      throw new IllegalArgumentException(host + " is not " + extent + " direct bytes");
    }
    if (extent == 0) {
      return;
    }
    faults.beforeTransfer(direction.equals(WRITE), block.rows * block.bytes);
    inFlight.add(host);
    Object buffer = ClMemory.handleOf(block.memory);
    Pointer pointer = Pointer.toBuffer(host);
    if (block.rows == 1 || (block.pitch == block.bytes && hostPitch == block.bytes)) {
      call(direction.plain, queue, buffer, false, block.offset, extent, pointer, 0, null, null);
      return;
    }
    long[] origin = {block.offset % block.pitch, block.offset / block.pitch, 0};
    long[] region = {block.bytes, block.rows, 1};
    call(
        direction.rectangular,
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

  private void call(Method method, @Nullable Object... arguments) {
    try {
      int code = (Integer) method.invoke(null, arguments);
      if (code != CL.CL_SUCCESS) {
        calls.check(method.getName().replace(NATIVE, ""), code);
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(method.getName(), e);
    }
  }
}
