package org.overlapsave.internal.opencl;

import static org.overlapsave.model.Method.FFT;
import static org.overlapsave.model.Method.SHARED;
import static org.overlapsave.model.Post.DERIVATIVE;
import static org.overlapsave.model.Post.POWER;
import static org.overlapsave.model.Post.VALUE;
import static org.overlapsave.model.SampleType.CF32;
import static org.overlapsave.model.SampleType.CF64;
import static org.overlapsave.model.SampleType.F32;

import java.util.List;
import java.util.Map;
import org.overlapsave.internal.device.Launch;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.device.Queue;
import org.overlapsave.internal.discovery.Devices;
import org.overlapsave.internal.plan.Plan;

/** Runs every kernel on Oclgrind, in a process of its own; with an argument, only the first. */
final class OclgrindProbe {
  private OclgrindProbe() {}

  public static void main(String[] args) {
    // With one resident work-group, each has to go on from filter to filter and tile to tile.
    ClDevice device = with((ClDevice) Devices.select("oclgrind"), Map.of("resident-bytes", "0"));
    for (Plan plan :
        List.of(
            Launch.plan(F32, DERIVATIVE, SHARED, 256, 34),
            Launch.plan(CF32, POWER, SHARED, 2048, 34),
            Launch.plan(CF64, VALUE, SHARED, 1024, 34),
            Launch.plan(CF32, DERIVATIVE, FFT, 512, 34),
            Launch.plan(F32, DERIVATIVE, FFT, 4096, 34))) {
      run(device, plan);
      if (args.length > 0) {
        return;
      }
    }
    // The options that only tuned devices use, and two passes over columns.
    ClDevice tuned =
        with(
            device,
            Map.of(
                "shared.cf32.512", "8 1 2 4 1 1 1",
                "fft.cf32.256", "16 2 2 16 1 0 1",
                "rows.cf32.256", "16 2 2 8 1 0 1",
                "row-length.single", "256",
                "column-bits.single", "1",
                "least-group", "32"));
    run(tuned, Launch.plan(CF32, DERIVATIVE, SHARED, 512, 200));
    run(tuned, Launch.plan(F32, VALUE, FFT, 256, 34));
    ClDevice wide = with(device, Map.of("lanes.single", "2", "least-group", "32"));
    run(wide, Launch.plan(F32, DERIVATIVE, SHARED, 256, 34));
    run(wide, Launch.plan(CF32, VALUE, FFT, 256, 34));
    run(with(tuned, Map.of("largest-group", "32")), Launch.plan(CF32, VALUE, FFT, 4096, 34));
    try (Queue queue = device.queue(0);
        Memory memory = device.allocate(4000)) {
      queue.poison(memory, memory.bytes());
      queue.rescale(new Plane(memory, F32, 0, 500), 500, new int[2]);
    }
    System.out.println("all kernels ran");
  }

  private static ClDevice with(ClDevice device, Map<String, String> settings) {
    return new ClDevice(device.context, device.settings.with(settings), device.tuned);
  }

  private static void run(ClDevice device, Plan plan) {
    int length = plan.convLength() > 1024 ? plan.hop() + 7 : 5 * plan.hop() + 7;
    new Launch(plan, length, 5, length, 2).verify(device, 1 << 20);
  }
}
