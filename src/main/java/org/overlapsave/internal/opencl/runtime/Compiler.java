package org.overlapsave.internal.opencl.runtime;

import org.jocl.CL;
import org.jocl.cl_program;
import org.overlapsave.model.DeviceException;

/** Builds programs. */
public final class Compiler {
  private Compiler() {}

  public static cl_program compile(ClContext context, Build build) {
    return compile(
        context, Sources.of(build.kernel()), build.with("NVIDIA", context.hardware.ptx()));
  }

  public static cl_program compile(ClContext context, String source, Build build) {
    Calls calls = context.calls;
    cl_program program =
        calls.create(
            "clCreateProgramWithSource",
            code ->
                CL.clCreateProgramWithSource(
                    context.handle(), 1, new String[] {source}, null, code));
    int code =
        SignalHandlers.keptAround(
            () -> CL.clBuildProgram(program, 1, context.devices(), build.options(), null, null));
    if (code != CL.CL_SUCCESS) {
      String log = log(context, program);
      calls.check("clReleaseProgram", CL.clReleaseProgram(program));
      throw new DeviceException(
          "%s, for %s.cl with %s%n%s",
          calls.describe("clBuildProgram", code), build.kernel(), build.options(), log);
    }
    return program;
  }

  private static String log(ClContext context, cl_program program) {
    return context.calls.text(
        "clGetProgramBuildInfo",
        (n, to, size) ->
            CL.clGetProgramBuildInfo(
                program, context.hardware.id(), CL.CL_PROGRAM_BUILD_LOG, n, to, size));
  }
}
