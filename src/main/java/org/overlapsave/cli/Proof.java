package org.overlapsave.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.device.Planner;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.Method;
import org.overlapsave.model.Precision;
import org.overlapsave.sweep.Case;
import org.overlapsave.sweep.Point;
import org.overlapsave.sweep.Variant;

/** The points that prove a device: odd shapes, small enough to verify every sample. */
public final class Proof {
  private static final int SPLIT = 16384;
  private static final int TAPS = 130;
  private static final int FILTERS = 3;

  private Proof() {}

  /**
   * Lists the points for a variant.
   *
   * @param convLengths if empty, both methods at the longest length that {@code shared} can do, and
   *     {@code fft} at a length that it must split
   */
  public static List<Point> points(
      Device device, Variant variant, Precision precision, List<Integer> convLengths) {
    List<Point> points = new ArrayList<>();
    for (int length :
        convLengths.isEmpty() ? List.of(longest(device, variant, precision)) : convLengths) {
      for (Method method : Method.values()) {
        points.add(point(variant, precision, method, length));
      }
    }
    if (convLengths.isEmpty()) {
      points.add(point(variant, precision, Method.FFT, SPLIT));
    }
    return points;
  }

  private static int longest(Device device, Variant variant, Precision precision) {
    return IntStream.iterate(Plan.LONGEST_LOCAL, length -> length > 0, length -> length / 2)
        .filter(
            length ->
                Planner.obstacle(device, point(variant, precision, Method.SHARED, length).plan())
                    .isEmpty())
        .findFirst()
        .orElse(Plan.LONGEST_LOCAL);
  }

  private static Point point(Variant variant, Precision precision, Method method, int convLength) {
    int signalLength = (int) Math.min(Integer.MAX_VALUE, 5L * convLength / 2 + 1);
    return new Point(new Case(variant, precision, signalLength, TAPS, FILTERS), method, convLength);
  }
}
