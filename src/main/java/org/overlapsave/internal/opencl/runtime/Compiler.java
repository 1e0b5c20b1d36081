package org.overlapsave.internal.opencl.runtime;

import java.util.function.Supplier;
import org.jocl.CL;
import org.jocl.cl_program;
import org.overlapsave.model.DeviceException;
import org.overlapsave.model.DeviceInfo;

/** Builds programs. */
public final class Compiler {
  private Compiler() {}

  /** Builds a kernel of the jar, for NVIDIA if the device is one and the build does not say. */
  public static cl_program compile(ClContext context, Build build) {
    String source = Sources.of(build);
    boolean chosen = build.options().contains(" -DNVIDIA=");
    return compile(context, source, chosen ? build : build.with("NVIDIA", context.hardware.ptx()));
  }

  public static cl_program compile(ClContext context, String source, Build build) {
    Calls calls = context.calls;
    String[] text = {context.faults.source(build, source)};
    String options =
        context.faults.options(build)
            + (context.hardware.losesNegations() ? " -DSUBTRACT_TO_NEGATE=1" : "");
    cl_program program =
        calls.create(
            "clCreateProgramWithSource",
            code -> CL.clCreateProgramWithSource(context.handle(), 1, text, null, code));
    Supplier<Integer> driver =
        () -> CL.clBuildProgram(program, 1, context.devices(), options, null, null);
    PoclCache cache = context.poclCache;
    DeviceInfo info = context.hardware.info();
    String all = String.join("\n", info.name(), info.driver(), options, text[0]);
    int code;
    try {
      code =
          SignalHandlers.keptAround(
              cache == null ? driver : () -> cache.build(program, all, driver));
    } catch (DeviceException e) {
      calls.check("clReleaseProgram", CL.clReleaseProgram(program));
      throw e;
    }
    if (code != CL.CL_SUCCESS) {
      String log = Sources.located(log(context, program), text[0]);
      calls.check("clReleaseProgram", CL.clReleaseProgram(program));
      throw new DeviceException(
          "%s, for %s.cl with %s%n%s",
          calls.describe("clBuildProgram", code), build.kernel(), options, log);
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
