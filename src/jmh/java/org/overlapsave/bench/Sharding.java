package org.overlapsave.bench;

import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Function;
import org.overlapsave.internal.host.Shard;
import org.overlapsave.model.DeviceInfo.Kind;
import org.overlapsave.sweep.Point;

/** Splits a grid into shards of about equal time. */
final class Sharding {
  private static final long CASES_FOR_BALANCE = 8;

  private Sharding() {}

  /**
   * Picks a shard's points, in the grid's order. The dearest work is dealt first, each piece to the
   * shard that has least. A piece is a whole case, so that both sides of a speedup come from one
   * card, unless there are too few cases to balance.
   */
  static List<Point> pointsOf(Shard part, List<Point> grid) {
    int count = part.count();
    boolean wholeCases =
        grid.stream().map(Point::of).distinct().count() >= CASES_FOR_BALANCE * count;
    Function<Point, Record> pieceOf = point -> wholeCases ? point.of() : point;
    Map<Record, Double> costs = new LinkedHashMap<>();
    for (Point point : grid) {
      costs.merge(pieceOf.apply(point), Effort.expectedMs(point, Kind.GPU), Double::sum);
    }

    record Load(int shard, double cost) {}
    PriorityQueue<Load> loads =
        new PriorityQueue<>(Comparator.comparingDouble(Load::cost).thenComparingInt(Load::shard));
    for (int shard = 0; shard < count; shard++) {
      loads.add(new Load(shard, 0));
    }
    Set<Record> mine = new HashSet<>();
    Comparator<Map.Entry<Record, Double>> cheapestFirst = Map.Entry.comparingByValue();
    for (var piece : costs.entrySet().stream().sorted(cheapestFirst.reversed()).toList()) {
      Load least = loads.remove();
      loads.add(new Load(least.shard(), least.cost() + piece.getValue()));
      if (least.shard() == part.index()) {
        mine.add(piece.getKey());
      }
    }
    return grid.stream().filter(point -> mine.contains(pieceOf.apply(point))).toList();
  }
}
