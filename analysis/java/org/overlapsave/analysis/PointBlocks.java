package org.overlapsave.analysis;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Named;
import org.overlapsave.model.Precision;
import org.overlapsave.sweep.Case;
import org.overlapsave.sweep.MethodName;
import org.overlapsave.sweep.Point;
import org.overlapsave.sweep.VariantName;

/**
 * A set of points as short text: blocks separated by semicolons, each the product of eight lists in
 * the order of the CSV columns, as in {@code c2c,r2r single 4096 65,97 2,8 shared 256,512 1}.
 * Format 1 lacks the last, the channel counts.
 */
public final class PointBlocks {
  private static final int AXES = 8;
  private static final int MOST_POINTS = 10_000_000;

  private PointBlocks() {}

  public static String format(List<Point> points) {
    List<List<String>> blocks =
        points.stream()
            .distinct()
            .map(
                point ->
                    Csv.row(Csv.cells(point), point.of().channelCount()).stream()
                        .map(Csv::text)
                        .toList())
            .toList();
    for (int axis = AXES - 1; axis >= 0; axis--) {
      blocks = joinAlong(axis, blocks);
    }
    return blocks.stream().map(block -> String.join(" ", block)).collect(Collectors.joining("; "));
  }

  public static List<Point> parse(String text) {
    List<Point> points = new ArrayList<>();
    for (String block : text.isBlank() ? new String[0] : text.split(";", -1)) {
      List<String[]> axes = new ArrayList<>();
      Stream.of(block.strip().split(" ", -1)).forEach(list -> axes.add(list.split(",", -1)));
      if (axes.size() == AXES - 1) {
        axes.add(new String[] {"1"});
      }
      double size = axes.stream().mapToDouble(axis -> axis.length).reduce(1, (a, b) -> a * b);
      if (axes.size() != AXES || points.size() + size > MOST_POINTS) {
        throw new InputException("'%s' is not a block of points", block);
      }
      for (int index = 0; index < size; index++) {
        points.add(point(axes, index));
      }
    }
    return points;
  }

  /** Joins the blocks that differ in one axis only. */
  private static List<List<String>> joinAlong(int axis, List<List<String>> blocks) {
    Map<List<String>, List<String>> values = new LinkedHashMap<>();
    for (List<String> block : blocks) {
      values.computeIfAbsent(with(block, axis, ""), key -> new ArrayList<>()).add(block.get(axis));
    }
    return values.entrySet().stream()
        .map(entry -> with(entry.getKey(), axis, String.join(",", entry.getValue())))
        .toList();
  }

  private static List<String> with(List<String> block, int axis, String value) {
    List<String> changed = new ArrayList<>(block);
    changed.set(axis, value);
    return changed;
  }

  private static Point point(List<String[]> axes, int index) {
    String[] values = new String[AXES];
    for (int axis = AXES - 1, rest = index; axis >= 0; axis--) {
      values[axis] = axes.get(axis)[rest % axes.get(axis).length];
      rest /= axes.get(axis).length;
    }
    Case of =
        new Case(
            VariantName.parse(values[0]),
            Named.parse(Precision.class, values[1]),
            Integer.parseInt(values[2]),
            Integer.parseInt(values[3]),
            Integer.parseInt(values[4]),
            Integer.parseInt(values[7]));
    return new Point(of, MethodName.parse(values[5]), Integer.parseInt(values[6]));
  }
}
