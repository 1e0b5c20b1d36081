package org.overlapsave.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Precision;
import org.overlapsave.sweep.Case;
import org.overlapsave.sweep.MethodName;
import org.overlapsave.sweep.Point;
import org.overlapsave.sweep.VariantName;

/**
 * The axes of a sweep, whose product is its points.
 *
 * @param convLengths the convolution lengths of each method
 */
public record Grid(
    List<VariantName> variants,
    List<Precision> precisions,
    Axis signalLengths,
    Axis filterLengths,
    Axis filterCounts,
    Axis channelCounts,
    List<MethodName> methods,
    Map<MethodName, Axis> convLengths) {

  static final int MOST_POINTS = 1_000_000;

  public Grid {
    variants = variants.stream().distinct().toList();
    precisions = precisions.stream().distinct().toList();
    methods = methods.stream().distinct().toList();
  }

  /**
   * Lists the points. Those of a case are neighbours, so that both sides of a speedup meet the
   * device in the same state.
   */
  public List<Point> points() {
    double size =
        Stream.of(signalLengths, filterLengths, filterCounts, channelCounts)
                .mapToDouble(axis -> axis.values().size())
                .reduce((double) variants.size() * precisions.size(), (a, b) -> a * b)
            * methods.stream().mapToInt(method -> convLengthsOf(method).size()).sum();
    if (size > MOST_POINTS) {
      throw new InputException(
          "the grid has %.0f points and a sweep takes at most %d; shorten an axis",
          size, MOST_POINTS);
    }
    List<Point> points = new ArrayList<>();
    for (Case of : cases()) {
      for (MethodName method : methods) {
        convLengthsOf(method).forEach(length -> points.add(new Point(of, method, length)));
      }
    }
    return points;
  }

  private List<Integer> convLengthsOf(MethodName method) {
    return convLengths.getOrDefault(method, new Axis(List.of())).values();
  }

  private List<Case> cases() {
    List<Case> cases = new ArrayList<>();
    for (VariantName variant : variants) {
      for (Precision precision : precisions) {
        for (int signalLength : signalLengths.values()) {
          for (int filterLength : filterLengths.values()) {
            for (int filterCount : filterCounts.values()) {
              for (int channels : channelCounts.values()) {
                cases.add(
                    new Case(
                        variant, precision, signalLength, filterLength, filterCount, channels));
              }
            }
          }
        }
      }
    }
    return cases;
  }
}
