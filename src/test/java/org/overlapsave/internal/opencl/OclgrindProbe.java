package org.overlapsave.internal.opencl;

import static org.overlapsave.model.Method.FFT;
import static org.overlapsave.model.Method.SHARED;
import static org.overlapsave.model.Post.DERIVATIVE;
import static org.overlapsave.model.Post.POWER;
import static org.overlapsave.model.Post.VALUE;
import static org.overlapsave.model.SampleType.CF32;
import static org.overlapsave.model.SampleType.CF64;
import static org.overlapsave.model.SampleType.F32;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.overlapsave.internal.check.Rig;
import org.overlapsave.internal.check.Trial;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.device.Queue;
import org.overlapsave.internal.device.SpanCase;
import org.overlapsave.internal.device.Stretches;
import org.overlapsave.internal.discovery.Devices;
import org.overlapsave.internal.opencl.method.KernelSettings;
import org.overlapsave.internal.opencl.method.Methods;
import org.overlapsave.internal.plan.Feature;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Step;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;

/** Runs every kernel on Oclgrind, in a process of its own; with an argument, only the first. */
final class OclgrindProbe {
  private OclgrindProbe() {}

  public static void main(String[] args) {
    ClDevice device = with((ClDevice) Devices.select("oclgrind"), Map.of());
    for (Plan plan :
        List.of(
            SpanCase.plan(F32, DERIVATIVE, SHARED, 256, 34),
            SpanCase.plan(CF32, POWER, SHARED, 2048, 34),
            SpanCase.plan(CF64, VALUE, SHARED, 1024, 34),
            SpanCase.plan(CF32, DERIVATIVE, FFT, 512, 34),
            SpanCase.plan(F32, DERIVATIVE, FFT, 4096, 34))) {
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
    run(tuned, SpanCase.plan(CF32, DERIVATIVE, SHARED, 512, 200));
    run(tuned, SpanCase.plan(F32, VALUE, FFT, 256, 34));
    ClDevice wide = with(device, Map.of("lanes.single", "2", "least-group", "32"));
    run(wide, SpanCase.plan(F32, DERIVATIVE, SHARED, 256, 34));
    run(wide, SpanCase.plan(CF32, VALUE, FFT, 256, 34));
    run(with(tuned, Map.of("largest-group", "32")), SpanCase.plan(CF32, VALUE, FFT, 4096, 34));
    Map<String, String> halves =
        Map.of("largest-group", "32", "halved.cf32.1024", "32 1 1 16 1 0 1");
    run(with(device, halves), SpanCase.plan(F32, VALUE, SHARED, 2048, 34));
    // Channels, scaling, a search, and decimation by folding.
    Operation radio =
        new Operation(
            SampleType.CU8,
            Precision.SINGLE,
            true,
            34,
            12,
            Step.of(DERIVATIVE),
            Set.of(Feature.SHIFTED, Feature.CHANNELS));
    Operation search =
        Operation.of(F32, 34, POWER)
            .with(Feature.DETECT)
            .with(Feature.CHANNELS)
            .with(Feature.PAIRED);
    for (Operation operation : List.of(radio, search)) {
      try (Rig rig = new Rig(device);
          Trial trial =
              rig.trial(
                  new Plan(operation, SHARED, 256),
                  Tile.of(2, 3, 700 / operation.decimation()),
                  true)) {
        trial.verifyWhole();
      }
    }
    try (Queue queue = device.queue(0);
        Memory memory = device.allocate(4000)) {
      queue.poison(memory, memory.bytes());
      queue.peaks(new Plane(memory, F32, 0, 500), 2, 500, new Stretches(-7, 100, 300, 6));
    }
    System.out.println("all kernels ran");
  }

  private static ClDevice with(ClDevice device, Map<String, String> settings) {
    KernelSettings changed = device.settings.with(settings);
    ClDevice base = new ClDevice(device.context, changed, device.tuned, Path.of("unused"));
    // A single work-group has to go on from filter to filter and from batch to batch.
    return base.running(plan -> Methods.of(plan, changed)).unchecked(1);
  }

  private static void run(ClDevice device, Plan plan) {
    int length = plan.convLength() > 1024 ? plan.hop() + 7 : 5 * plan.hop() + 7;
    new SpanCase(plan, length, 5, length, 2).verify(device, 1 << 20);
  }
}
