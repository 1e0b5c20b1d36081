package org.overlapsave.bench;

import java.util.List;
import java.util.stream.Collectors;
import org.overlapsave.analysis.PointBlocks;
import org.overlapsave.sweep.Point;

/**
 * Points that a worker times one after another in a round.
 *
 * @param runs the timed runs of each
 */
record RoundBatch(int runs, List<Point> points) {
  static RoundBatch fromLine(String line) {
    String[] parts = line.split(" ", 2);
    return new RoundBatch(Integer.parseInt(parts[0]), PointBlocks.parse(parts[1]));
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

  RoundBatch from(int index) {
    return new RoundBatch(runs, points.subList(index, points.size()));
  }
}
