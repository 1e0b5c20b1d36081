package org.overlapsave.internal.opencl;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jocl.cl_device_id;
import org.jocl.cl_platform_id;
import org.overlapsave.internal.opencl.method.KernelSettings;
import org.overlapsave.internal.opencl.method.Methods;
import org.overlapsave.internal.opencl.method.ShippedSettings;
import org.overlapsave.internal.opencl.runtime.Build;
import org.overlapsave.internal.opencl.runtime.Hardware;
import org.overlapsave.internal.opencl.runtime.Sources;
import org.overlapsave.internal.plan.Feature;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.DeviceInfo;
import org.overlapsave.model.Method;
import org.overlapsave.model.Post;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.sweep.Variant;

/**
 * Builds the kernels that AMD's gfx90a would get with Debian's clang-15 and rocm-device-libs, and
 * prints their registers. It exits with 1 if one leaves a SIMD fewer than two waves, or spills to
 * get them.
 */
final class AmdRegisters {
  private static final String LIBRARIES = "/usr/lib/x86_64-linux-gnu/amdgcn/bitcode";

  private AmdRegisters() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    DeviceInfo info =
        new DeviceInfo("gfx90a", DeviceInfo.Kind.GPU, "", 104, 1L << 36, 1L << 34, 1 << 27, true);
    KernelSettings settings =
        ShippedSettings.of(
            new Hardware(new cl_platform_id(), new cl_device_id(), info, 64 << 10, 256, 0, false));
    List<Plan> plans = new ArrayList<>();
    for (Variant variant : Variant.values()) {
      Operation single = variant.operation(Precision.SINGLE, 65);
      plans.add(new Plan(single, Method.SHARED, 1024));
      plans.add(new Plan(single, Method.SHARED, 4096));
      plans.add(new Plan(single, Method.SHARED, 8192));
      plans.add(new Plan(variant.operation(Precision.DOUBLE, 65), Method.SHARED, 2048));
    }
    Operation search = Operation.of(SampleType.CF32, 65, Post.POWER).with(Feature.DETECT);
    plans.add(new Plan(search, Method.SHARED, 2048));
    plans.add(new Plan(search, Method.FFT, 32768));
    plans.add(new Plan(Operation.of(SampleType.CF32, 65, Post.VALUE), Method.FFT, 4096));
    boolean right = true;
    for (Plan plan : plans) {
      for (Build build :
          Methods.of(plan, settings).map(way -> way.builds(false)).orElse(List.of())) {
        if (!build.kernel().matches("spectra|split_columns")) {
          right &= hasTwoWaves(plan, build);
        }
      }
    }
    System.exit(right ? 0 : 1);
  }

  private static boolean hasTwoWaves(Plan plan, Build build)
      throws IOException, InterruptedException {
    String command =
        "clang-15 -x cl -target amdgcn-amd-amdhsa -mcpu=gfx90a -O3 -S -o - - --rocm-device-lib-path=";
    Process clang =
        new ProcessBuilder((command + LIBRARIES + " " + build.options()).split(" "))
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try (OutputStream source = clang.getOutputStream()) {
      source.write(Sources.of(build).getBytes(StandardCharsets.UTF_8));
    }
    String assembly = new String(clang.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    clang.waitFor();
    int waves = count(assembly, "Occupancy");
    int spilled = count(assembly, "ScratchSize");
    System.out.printf(
        "%s, %s, %s, %d points: %d registers, %d waves, %d bytes spilled%n",
        build.kernel(),
        plan.operation().signal().label(),
        plan.operation().step().post().label(),
        plan.convLength(),
        count(assembly, "TotalNumVgprs"),
        waves,
        spilled);
    return waves >= 2 && spilled == 0;
  }

  private static int count(String assembly, String name) {
    return Integer.parseInt(
        Pattern.compile("; " + name + ": (\\d+)")
            .matcher(assembly)
            .results()
            .findFirst()
            .orElseThrow()
            .group(1));
  }
}
