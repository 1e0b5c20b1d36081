package org.overlapsave.internal.opencl.runtime;

import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import org.jocl.CL;
import org.jocl.cl_device_id;
import org.jocl.cl_platform_id;
import org.overlapsave.model.DeviceInfo;
import org.overlapsave.model.DeviceInfo.Kind;

/**
 * What the driver says of a device.
 *
 * @param largestGroup the most work-items in a work-group of one dimension
 * @param nvidiaCapability ten times the compute capability under NVIDIA's own driver, or 0
 * @param integrated whether it shares the host's memory
 */
public record Hardware(
    cl_platform_id platform,
    cl_device_id id,
    DeviceInfo info,
    long localBytes,
    int largestGroup,
    int nvidiaCapability,
    boolean integrated) {

  private static final int COMPUTE_CAPABILITY_MAJOR_NV = 0x4000;
  private static final int COMPUTE_CAPABILITY_MINOR_NV = 0x4001;

  /** The first generation whose PTX has all that the kernels ask of it. */
  private static final int LEAST_PTX_CAPABILITY = 70;

  /** GPU drivers report their first cache as the global one; this is above their last. */
  private static final long GPU_CACHE_BYTES = 128 << 20;

  /** {@return whether the kernels may use their NVIDIA option} */
  public boolean ptx() {
    return nvidiaCapability >= LEAST_PTX_CAPABILITY;
  }

  /** {@return whether the driver miscompiles negations, as lib/numbers.cl explains} */
  boolean losesNegations() {
    return info.kind() == Kind.CPU && info.driver().startsWith("Intel");
  }

  @SuppressWarnings("deprecation") // CL_DEVICE_HOST_UNIFIED_MEMORY is current in OpenCL 1.2
  public static Hardware of(cl_platform_id platform, String platformName, cl_device_id id) {
    Calls calls = new Calls("a device of " + platformName);
    IntFunction<Calls.Query> query =
        what -> (n, to, size) -> CL.clGetDeviceInfo(id, what, n, to, size);
    IntFunction<String> text = what -> calls.text("clGetDeviceInfo", query.apply(what));
    IntToLongFunction number = what -> calls.number("clGetDeviceInfo", query.apply(what));

    long type = number.applyAsLong(CL.CL_DEVICE_TYPE);
    // Intel's CPU runtime can bring an emulated FPGA, which calls itself an accelerator.
    boolean gpu =
        !platformName.contains("Emulation")
            && (type & (CL.CL_DEVICE_TYPE_GPU | CL.CL_DEVICE_TYPE_ACCELERATOR)) != 0;
    String extensions = text.apply(CL.CL_DEVICE_EXTENSIONS);
    DeviceInfo info =
        new DeviceInfo(
            text.apply(CL.CL_DEVICE_NAME),
            gpu ? Kind.GPU : Kind.CPU,
            platformName + " " + text.apply(CL.CL_DRIVER_VERSION),
            (int) number.applyAsLong(CL.CL_DEVICE_MAX_COMPUTE_UNITS),
            number.applyAsLong(CL.CL_DEVICE_GLOBAL_MEM_SIZE),
            number.applyAsLong(CL.CL_DEVICE_MAX_MEM_ALLOC_SIZE),
            Math.max(
                number.applyAsLong(CL.CL_DEVICE_GLOBAL_MEM_CACHE_SIZE), gpu ? GPU_CACHE_BYTES : 0),
            extensions.contains("cl_khr_fp64"));
    long firstDimension =
        calls.bytes("clGetDeviceInfo", query.apply(CL.CL_DEVICE_MAX_WORK_ITEM_SIZES)).getLong();
    boolean nvidia =
        platformName.startsWith("NVIDIA") && extensions.contains("cl_nv_device_attribute_query");
    return new Hardware(
        platform,
        id,
        info,
        number.applyAsLong(CL.CL_DEVICE_LOCAL_MEM_SIZE),
        (int) Math.min(firstDimension, number.applyAsLong(CL.CL_DEVICE_MAX_WORK_GROUP_SIZE)),
        nvidia
            ? (int)
                (10 * number.applyAsLong(COMPUTE_CAPABILITY_MAJOR_NV)
                    + number.applyAsLong(COMPUTE_CAPABILITY_MINOR_NV))
            : 0,
        number.applyAsLong(CL.CL_DEVICE_HOST_UNIFIED_MEMORY) != 0);
  }
}
