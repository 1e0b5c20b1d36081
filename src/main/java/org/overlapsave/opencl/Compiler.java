package org.overlapsave.opencl;

import org.jocl.CL;
import org.jocl.cl_program;
import org.overlapsave.model.DeviceException;

/** Builds programs. */
final class Compiler {
  /** The first generation whose PTX has all that the kernels ask of it. */
  private static final int LEAST_NVIDIA_MAJOR = 7;

  private Compiler() {}

  static cl_program compile(Context context, Build build) {
    boolean nvidia = context.hardware.nvidiaMajor() >= LEAST_NVIDIA_MAJOR;
    return compile(context, Sources.of(build.kernel()), build.with("NVIDIA", nvidia));
  }

  static cl_program compile(Context context, String source, Build build) {
    Calls calls = context.calls;
    cl_program program =
        calls.create(
            "clCreateProgramWithSource",
            code ->
                CL.clCreateProgramWithSource(
                    context.handle(), 1, new String[] {source}, null, code));
    int code = CL.clBuildProgram(program, 1, context.devices(), build.options(), null, null);
    if (code != CL.CL_SUCCESS) {
      String log = log(context, program);
      calls.check("clReleaseProgram", CL.clReleaseProgram(program));
      throw new DeviceException(
          "%s, for %s.cl with %s%n%s",
          calls.describe("clBuildProgram", code), build.kernel(), build.options(), log);
    }
    return program;
  }

  static String log(Context context, cl_program program) {
    return context.calls.text(
        "clGetProgramBuildInfo",
        (n, to, size) ->
            CL.clGetProgramBuildInfo(
                program, context.hardware.id(), CL.CL_PROGRAM_BUILD_LOG, n, to, size));
  }
}
