package org.overlapsave.bench;

import java.util.List;
import java.util.stream.Collectors;
import org.overlapsave.analysis.PointBlocks;
import org.overlapsave.sweep.Point;

/**
 * Points that a worker times one after another, without waiting for the sweep between them.
 *
 * @param runs the timed runs of each in a round, or {@link #SAMPLED}
 */
record Batch(int runs, List<Point> points) {
  /** For points of the grid, which run until their error is small or their budget is spent. */
  static final int SAMPLED = 0;

  static Batch fromLine(String line) {
    String[] parts = line.split(" ", 2);
    return new Batch(Integer.parseInt(parts[0]), PointBlocks.parse(parts[1]));
  }

  String toLine() {
    return runs + " " + pointsAsText();
  }

  /** A block for each point keeps their order. */
  String pointsAsText() {
    return points.stream()
        .map(p -> PointBlocks.format(List.of(p)))
        .collect(Collectors.joining(";"));
  }

  Batch from(int index) {
    return new Batch(runs, points.subList(index, points.size()));
  }
}
