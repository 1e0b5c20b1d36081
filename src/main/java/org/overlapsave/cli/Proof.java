package org.overlapsave.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.plan.Feature;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Planner;
import org.overlapsave.internal.plan.Step;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.model.DeviceInfo;
import org.overlapsave.model.Method;
import org.overlapsave.model.Post;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.sweep.Variant;

/**
 * One thing that {@code check} proves: an operation, on an odd shape that is small enough to verify
 * every sample.
 *
 * @param scaled whether it takes the kernels for tiny and huge data
 */
record Proof(String name, Operation operation, boolean scaled) {
  private static final int SPLIT = 16384;
  private static final int TAPS = 130;
  private static final int FILTERS = 3;
  private static final int CHANNELS = 3;

  static Proof of(Variant variant, Precision precision) {
    return new Proof(variant.label(), variant.operation(precision, TAPS), false);
  }

  /** {@return what the library does beyond the sweep's variants} */
  static List<Proof> ofLibrary(Precision precision) {
    SampleType real = SampleType.of(precision, false);
    SampleType complex = SampleType.of(precision, true);
    Operation power = Operation.of(complex, TAPS, Post.POWER);
    Operation realValue = Operation.of(real, TAPS, Post.VALUE);
    Step value = Step.of(Post.VALUE);
    return List.of(
        new Proof("power", power, false),
        new Proof("magnitude", Operation.of(complex, TAPS, Post.MAGNITUDE), true),
        new Proof(
            "mixed",
            new Operation(SampleType.F32, precision, true, TAPS, 1, value, Set.of()),
            false),
        new Proof("search", power.with(Feature.DETECT), false),
        new Proof(
            "channels",
            realValue
                .with(Feature.CHANNELS)
                .with(Feature.PAIRED)
                .with(Feature.DETECT)
                .with(Feature.WITH_VALUE),
            true),
        new Proof(
            "radio",
            new Operation(
                SampleType.CU8, precision, true, TAPS, 12, value, Set.of(Feature.SHIFTED)),
            false));
  }

  /**
   * Lists the plans to try.
   *
   * @param convLengths if empty, every method at the longest length that all can do, and each that
   *     can at one that local memory does not hold
   */
  List<Plan> plans(Device device, List<Integer> convLengths) {
    List<Plan> plans = new ArrayList<>();
    for (int length : convLengths.isEmpty() ? List.of(longest(device)) : convLengths) {
      for (Method method : Method.values()) {
        plans.add(new Plan(operation, method, length));
      }
    }
    if (convLengths.isEmpty()) {
      plans.add(new Plan(operation, Method.FFT, SPLIT));
      Plan halved = new Plan(operation, Method.SHARED, SPLIT);
      if (device.info().kind() == DeviceInfo.Kind.GPU
          && Planner.obstacle(device, halved).isEmpty()) {
        plans.add(halved);
      }
    }
    return plans;
  }

  /** Only transforms of up to half the longest leave out the samples that decimation drops. */
  private int longest(Device device) {
    int most = operation.decimation() > 1 ? Plan.LONGEST_LOCAL / 2 : Plan.LONGEST_LOCAL;
    return IntStream.iterate(most, length -> length > 0, length -> length / 2)
        .filter(
            length ->
                Planner.obstacle(device, new Plan(operation, Method.SHARED, length)).isEmpty())
        .findFirst()
        .orElse(most);
  }

  Tile size(Plan plan) {
    long count = (5L * plan.convLength() / 2) / operation.decimation() + 1;
    return Tile.of(operation.has(Feature.CHANNELS) ? CHANNELS : 1, FILTERS, count);
  }
}
