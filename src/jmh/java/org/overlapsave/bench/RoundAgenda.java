package org.overlapsave.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.overlapsave.analysis.Estimate;
import org.overlapsave.analysis.Measurement;
import org.overlapsave.sweep.Case;
import org.overlapsave.sweep.Point;

/**
 * What is left of the rounds of a shard, given the rows that its folder has.
 *
 * <p>The grid's runs of a point follow each other in one process, and the fastest of several noisy
 * points is lucky. So the grid only finds the <em>leaders</em>: for each case and method, the
 * fastest point and any that comes close. A round times every leader once more. The leaders follow
 * from the grid's rows alone, so every attempt finds the same.
 */
final class RoundAgenda {
  /** A point that is this much slower than the fastest in the grid may be the faster in truth. */
  private static final double CLOSE = 1.025;

  private static final int MOST_LEADERS = 3;

  private final Sampling sampling;
  private final Map<Case, List<Measurement>> leaders = new LinkedHashMap<>();
  private final Map<RoundOfPoint, Boolean> succeeded = new HashMap<>();

  private record RoundOfPoint(int round, Point point) {}

  RoundAgenda(List<Point> points, List<Measurement> rows, Sampling sampling) {
    this.sampling = sampling;
    Map<Point, Measurement> grid = new HashMap<>();
    for (Measurement row : rows) {
      if (row.round() != Measurement.GRID) {
        succeeded.put(new RoundOfPoint(row.round(), row.point()), row.ok());
      } else if (row.ok()) {
        grid.put(row.point(), row);
      }
    }
    Map<List<Record>, List<Measurement>> rivals = new LinkedHashMap<>();
    points.stream()
        .flatMap(point -> Stream.ofNullable(grid.get(point)))
        .forEach(row -> add(rivals, List.of(row.point().of(), row.point().method()), row));
    rivals.values().stream()
        .flatMap(RoundAgenda::leading)
        .forEach(row -> add(leaders, row.point().of(), row));
  }

  /** One stall can put the fastest point far behind, but it also widens that point's interval. */
  private static Stream<Measurement> leading(List<Measurement> rivals) {
    Measurement fastest =
        Collections.min(rivals, Comparator.comparingDouble(Measurement::deviceMs));
    Stream<Measurement> close =
        rivals.stream()
            .filter(row -> atBest(row) <= CLOSE * fastest.deviceMs())
            .sorted(Comparator.comparingDouble(RoundAgenda::atBest));
    return Stream.concat(Stream.of(fastest), close).distinct().limit(MOST_LEADERS);
  }

  /** A stall slows several runs in a row, so the interval of a noisy point is too narrow. */
  private static double atBest(Measurement row) {
    Estimate time = new Estimate(row.deviceMs(), row.deviceMsError() > 0 ? row.deviceMsError() : 0);
    return time.value() - time.error() * (time.tooNoisy() ? Estimate.SURE : 1);
  }

  /**
   * Lists what a round lacks, in an order that differs from round to round. The methods of a case
   * stay together. A batch has one type of data, so that its signal goes to the device once.
   * Retries come last: a few that always crash would otherwise end every attempt at its start.
   */
  List<Batch> batches(int round) {
    Random random = new Random(round);
    List<Batch> batches = new ArrayList<>();
    for (boolean retries : List.of(false, true)) {
      List<List<Measurement>> cases = new ArrayList<>(leaders.values());
      Collections.shuffle(cases, random);
      Map<List<Object>, Batch> alike = new LinkedHashMap<>();
      for (List<Measurement> rows : cases) {
        Case of = rows.get(0).point().of();
        int runs =
            sampling.roundRuns(
                rows.stream().mapToDouble(Measurement::deviceMs).average().orElseThrow());
        List<Point> points = new ArrayList<>(rows.stream().map(Measurement::point).toList());
        Collections.rotate(points, round);
        points.removeIf(point -> done(round, point) || failedBefore(round, point) != retries);
        alike
            .computeIfAbsent(
                List.of(of.variant(), of.precision(), runs),
                key -> new Batch(runs, new ArrayList<>()))
            .points()
            .addAll(points);
      }
      alike.values().stream().filter(batch -> !batch.points().isEmpty()).forEach(batches::add);
    }
    return batches;
  }

  /** Returns the points that a round lacks, in no special order. */
  Stream<Point> open(int round) {
    return leaders.values().stream()
        .flatMap(List::stream)
        .map(Measurement::point)
        .filter(point -> !done(round, point));
  }

  boolean failedBefore(int round, Point point) {
    return !succeeded.getOrDefault(new RoundOfPoint(round, point), true);
  }

  private boolean done(int round, Point point) {
    return succeeded.getOrDefault(new RoundOfPoint(round, point), false);
  }

  private static <K> void add(Map<K, List<Measurement>> groups, K key, Measurement row) {
    groups.computeIfAbsent(key, unused -> new ArrayList<>()).add(row);
  }
}
