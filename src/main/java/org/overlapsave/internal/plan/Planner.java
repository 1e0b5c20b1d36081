package org.overlapsave.internal.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Method;
import org.overlapsave.model.Precision;

/** Says which plans a device can run, and which of them it will run fastest. */
public final class Planner {
  private Planner() {}

  /** {@return why the plan cannot run on the device, if it cannot} */
  public static Optional<String> obstacle(Capabilities device, Plan plan) {
    int length = plan.convLength();
    if (plan.operation().precision() == Precision.DOUBLE && !device.info().doublePrecision()) {
      return Optional.of(device.info().name() + " has no double precision");
    }
    if (Integer.bitCount(length) != 1 || length < Plan.SHORTEST || length > Plan.LONGEST) {
      return Optional.of(
          "convolution length "
              + length
              + " is not a power of two from "
              + Plan.SHORTEST
              + " to "
              + Plan.LONGEST);
    }
    if (plan.hop() < Plan.ALIGNMENT) {
      long reach = plan.operation().reach();
      return Optional.of(
          "a segment of "
              + length
              + " yields fewer than "
              + Plan.ALIGNMENT
              + " new samples with "
              + plan.operation().filterLength()
              + (reach > 1 ? " taps and a step whose neighbours are " + reach + " away" : " taps"));
    }
    return device.obstacle(plan);
  }

  /**
   * Lists the plans that can compute a tile, fastest first.
   *
   * @param method the method, or null for any
   * @param convLength the convolution length, or 0 for any
   * @throws InputException if there is none
   */
  public static List<Plan> rank(
      Capabilities device,
      Operation operation,
      Tile size,
      @Nullable Method method,
      int convLength) {
    record Priced(Plan plan, double cost) {}

    List<Priced> possible = new ArrayList<>();
    String reason = "";
    for (Method each : method == null ? List.of(Method.values()) : List.of(method)) {
      for (int length : convLength == 0 ? lengthsFor(operation) : List.of(convLength)) {
        Plan plan = new Plan(operation, each, length);
        Optional<String> obstacle = obstacle(device, plan);
        if (obstacle.isEmpty()) {
          possible.add(new Priced(plan, device.cost(plan, size)));
        } else if (reason.isEmpty()) {
          reason = obstacle.get();
        }
      }
    }
    if (possible.isEmpty()) {
      throw new InputException(
          "cannot convolve with %d taps: %s", operation.filterLength(), reason);
    }
    possible.sort(Comparator.comparingDouble(Priced::cost));
    return possible.stream().map(Priced::plan).toList();
  }

  /** {@return the plan with each screen that the device can put before it} */
  public static List<Plan> screened(Capabilities device, Plan exact) {
    Operation operation = exact.operation();
    if (!operation.has(Feature.DETECT)
        || operation.has(Feature.PAIRED)
        || operation.decimation() > 1
        || operation.step().user() != null
        || operation.step().reach() > 0) {
      return List.of();
    }
    return IntStream.iterate(
            Plan.SHORTEST_SCREEN, length -> length <= Plan.LONGEST_SCREEN, length -> 2 * length)
        .filter(length -> length > exact.overlap())
        .mapToObj(exact::withScreen)
        .filter(plan -> device.obstacle(plan).isEmpty())
        .toList();
  }

  /** From the shortest length that holds the filter to where the overlap stops mattering. */
  private static List<Integer> lengthsFor(Operation operation) {
    long least = Plan.aligned(operation.history()) + Plan.ALIGNMENT;
    int length = Plan.SHORTEST;
    while (length < least && length < Plan.LONGEST) {
      length *= 2;
    }
    List<Integer> lengths = new ArrayList<>();
    for (long last = Math.min(Plan.LONGEST, 32L * length); length <= last; length *= 2) {
      lengths.add(length);
    }
    return lengths;
  }
}
