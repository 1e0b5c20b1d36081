package org.overlapsave.internal.opencl.runtime;

import java.util.concurrent.atomic.AtomicBoolean;
import org.jocl.CL;
import org.jocl.cl_mem;
import org.overlapsave.internal.device.Memory;

/** Owns a buffer on the device. */
public final class ClMemory implements Memory {
  private final ClContext context;
  private final cl_mem handle;
  private final long bytes;
  private final AtomicBoolean closed = new AtomicBoolean();

  public ClMemory(ClContext context, long bytes) {
    this.context = context;
    this.handle = context.newBuffer(CL.CL_MEM_READ_WRITE, bytes);
    this.bytes = bytes;
    context.allocated.addAndGet(bytes);
  }

  public static cl_mem handleOf(Memory memory) {
    ClMemory own = (ClMemory) memory;
    if (own.closed.get()) {
      throw new IllegalStateException("the device buffer is closed");
    }
    return own.handle;
  }

  @Override
  public long bytes() {
    return bytes;
  }

  /** OpenCL keeps the buffer until the commands that are already queued on it have ended. */
  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      context.allocated.addAndGet(-bytes);
      context.calls.check("clReleaseMemObject", CL.clReleaseMemObject(handle));
    }
  }
}
