package org.overlapsave.internal.opencl.runtime;

import java.util.List;
import java.util.Objects;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_kernel;
import org.jocl.cl_program;
import org.jspecify.annotations.Nullable;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.model.DeviceException;

/** Owns a kernel object. It keeps its arguments between launches, so only changes are passed on. */
public final class Kernel implements AutoCloseable {
  public final cl_kernel handle;

  private final Calls calls;
  private final cl_program program;
  private final @Nullable PoclCache cache;
  private final String name;
  private final long largestGroup;
  private final boolean limitHolds;
  private List<Object> current = List.of();

  public Kernel(ClContext context, Build build) {
    this.calls = context.calls;
    this.name = build.kernel();
    this.program = context.program(build);
    this.cache = context.poclCache;
    if (cache != null) {
      cache.checkRoom();
    }
    this.handle =
        calls.create("clCreateKernel", code -> CL.clCreateKernel(program, build.kernel(), code));
    long reported =
        calls.number(
            "clGetKernelWorkGroupInfo",
            (n, to, size) ->
                CL.clGetKernelWorkGroupInfo(
                    handle, context.hardware.id(), CL.CL_KERNEL_WORK_GROUP_SIZE, n, to, size));
    this.largestGroup = context.faults.largestGroup(build, reported);
    // NVIDIA's driver reports 256 for kernels that do run larger groups, so there the launch
    // decides.
    this.limitHolds = context.hardware.nvidiaCapability() == 0 || largestGroup != reported;
  }

  /** Refuses a work-group above the kernel's own limit, which can be below the device's. */
  void checkGroup(long items) {
    if (limitHolds && items > largestGroup) {
      throw new DeviceException("%s on %s", tooLarge(items), calls.where());
    }
  }

  /** {@return the error for a launch that the driver refused with this code} */
  DeviceException refusal(int code, long items) {
    String failure = calls.describe("clEnqueueNDRangeKernel of " + name, code);
    boolean group = code == CL.CL_INVALID_WORK_GROUP_SIZE || code == CL.CL_OUT_OF_RESOURCES;
    return group && items > largestGroup
        ? new DeviceException("%s: %s", failure, tooLarge(items))
        : new DeviceException("%s", failure);
  }

  private String tooLarge(long items) {
    return "the kernel "
        + name
        + " needs a work-group of "
        + items
        + ", but its limit (CL_KERNEL_WORK_GROUP_SIZE) is "
        + largestGroup;
  }

  /**
   * Sets the arguments. Each is a {@link Memory}, a number of the parameter's own type, or an
   * {@code int[]} for a struct of ints.
   */
  public void set(List<Object> arguments) {
    List<Object> before = current;
    current = List.of();
    for (int i = 0; i < arguments.size(); i++) {
      Object value = arguments.get(i);
      if (value instanceof Memory memory) {
        ClMemory.handleOf(memory); // refuses a closed buffer
      }
      if (before.isEmpty() || !Objects.deepEquals(before.get(i), value)) {
        calls.check("clSetKernelArg", set(i, value));
      }
    }
    current = arguments;
  }

  private int set(int index, Object value) {
    if (value instanceof Memory memory) {
      return CL.clSetKernelArg(handle, index, Sizeof.cl_mem, Pointer.to(ClMemory.handleOf(memory)));
    } else if (value instanceof Long number) {
      return CL.clSetKernelArg(handle, index, Long.BYTES, Pointer.to(new long[] {number}));
    } else if (value instanceof Float number) {
      return CL.clSetKernelArg(handle, index, Float.BYTES, Pointer.to(new float[] {number}));
    } else if (value instanceof Double number) {
      return CL.clSetKernelArg(handle, index, Double.BYTES, Pointer.to(new double[] {number}));
    }
    int[] ints = value instanceof Integer number ? new int[] {number} : (int[]) value;
    return CL.clSetKernelArg(handle, index, (long) Integer.BYTES * ints.length, Pointer.to(ints));
  }

  @Override
  public void close() {
    if (cache != null) {
      cache.save(program);
    }
    calls.check("clReleaseKernel", CL.clReleaseKernel(handle));
  }
}
