package org.overlapsave.internal.opencl.runtime;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jocl.CL;
import org.jocl.cl_command_queue;
import org.jocl.cl_mem;
import org.overlapsave.internal.device.Pinned;

/** Owns a buffer that the driver allocates in host memory and that stays mapped until closed. */
public final class ClPinned implements Pinned {
  private final Calls calls;
  private final cl_command_queue queue;
  private final cl_mem handle;
  private final ByteBuffer mapped;
  private final int bytes;
  private final AtomicBoolean closed = new AtomicBoolean();

  public ClPinned(ClContext context, int bytes) {
    this.calls = context.calls;
    this.bytes = bytes;
    this.queue = context.mappingQueue();
    this.handle = context.newBuffer(CL.CL_MEM_ALLOC_HOST_PTR, bytes);
    long access = CL.CL_MAP_READ | CL.CL_MAP_WRITE;
    try {
      this.mapped =
          calls.create(
              "clEnqueueMapBuffer of " + bytes + " bytes",
              code ->
                  CL.clEnqueueMapBuffer(
                      queue, handle, true, access, 0, Math.max(1, bytes), 0, null, null, code));
    } catch (RuntimeException e) {
      calls.check("clReleaseMemObject", CL.clReleaseMemObject(handle));
      throw e;
    }
  }

  @Override
  public ByteBuffer bytes() {
    if (closed.get()) {
      throw new IllegalStateException("the pinned buffer is closed");
    }
    return mapped.slice(0, bytes).order(ByteOrder.nativeOrder());
  }

  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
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
}
