package org.overlapsave.internal.opencl.runtime;

import com.sun.jna.Native;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.atomic.AtomicReference;
import org.jocl.CL;
import org.jocl.cl_command_queue;
import org.jocl.cl_mem;
import org.jspecify.annotations.Nullable;
import org.overlapsave.internal.device.Pinned;
import org.overlapsave.model.DeviceException;

/**
 * Owns a buffer that the driver allocates in host memory and that stays mapped until it is freed.
 */
public final class ClPinned implements Pinned {
  private record Mapping(Calls calls, cl_command_queue queue, cl_mem handle, ByteBuffer mapped) {
    static Mapping of(ClContext context, int bytes) {
      Calls calls = context.calls;
      cl_command_queue queue = context.mappingQueue();
      cl_mem handle = context.newBuffer(CL.CL_MEM_ALLOC_HOST_PTR, bytes);
      long access = CL.CL_MAP_READ | CL.CL_MAP_WRITE;
      try {
        ByteBuffer mapped =
            calls.create(
                "clEnqueueMapBuffer of " + bytes + " bytes",
                code ->
                    CL.clEnqueueMapBuffer(
                        queue, handle, true, access, 0, Math.max(1, bytes), 0, null, null, code));
        return new Mapping(calls, queue, handle, mapped);
      } catch (RuntimeException e) {
        calls.check("clReleaseMemObject", CL.clReleaseMemObject(handle));
        throw e;
      }
    }

    void free() {
      try {
        calls.check(
            "clEnqueueUnmapMemObject",
            CL.clEnqueueUnmapMemObject(queue, handle, mapped, 0, null, null));
        calls.check("clFinish", CL.clFinish(queue));
      } finally {
        calls.check("clReleaseMemObject", CL.clReleaseMemObject(handle));
      }
    }
  }

  private final Mapping mapping;

  /**
   * The parent of all views, until close. It is a second buffer at the mapping's address, because
   * the first is still needed to unmap the memory after this one has been collected.
   */
  private final AtomicReference<@Nullable ByteBuffer> root;

  private volatile boolean lent;

  public ClPinned(ClContext context, int bytes) {
    this.mapping = map(context, bytes);
    this.root =
        new AtomicReference<>(
            Native.getDirectBufferPointer(mapping.mapped).getByteBuffer(0, bytes));
  }

  private static Mapping map(ClContext context, int bytes) {
    try {
      return Mapping.of(context, bytes);
    } catch (DeviceException e) {
      if (LentMemory.reclaim()) {
        return Mapping.of(context, bytes);
      }
      throw e;
    }
  }

  @Override
  public ByteBuffer bytes() {
    ByteBuffer open = root.get();
    if (open == null) {
      throw new IllegalStateException("the pinned buffer is closed");
    }
    return open.slice().order(ByteOrder.nativeOrder());
  }

  @Override
  public void lend() {
    lent = true;
  }

  @Override
  public void close() {
    release(root.getAndSet(null));
    if (lent) {
      LentMemory.collectIfDue();
    }
  }

  /** A method of its own, so that no frame still holds the root when the collector is called. */
  private void release(@Nullable ByteBuffer open) {
    if (open != null && lent) {
      LentMemory.freeAfter(open, mapping::free);
    } else if (open != null) {
      mapping.free();
    }
  }
}
