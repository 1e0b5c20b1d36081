package org.overlapsave.analysis;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.overlapsave.sweep.Point;

/** The rounds in which leading points were measured again, and the rows that they add up to. */
final class Rounds {
  private final Map<PointOnDevice, List<Measurement>> byPoint;

  /** Takes at most one row for each point, device and round, and keeps those of rounds. */
  Rounds(List<Measurement> rows) {
    byPoint =
        Results.group(
            rows.stream()
                .filter(Measurement::ofOneRound)
                .sorted(Comparator.comparingInt(Measurement::round))
                .toList(),
            PointOnDevice::of);
  }

  /**
   * Returns one row for each point and device. It is a round's failure, or else the mean of two or
   * more rounds, or else the row of the grid.
   */
  List<Measurement> applyTo(List<Measurement> rows) {
    Map<PointOnDevice, Measurement> result = new LinkedHashMap<>();
    for (Measurement row : rows) {
      if (!row.ofOneRound()) {
        result.merge(PointOnDevice.of(row), row, (a, b) -> b.fromRounds() ? b : a);
      }
    }
    byPoint.forEach(
        (point, rounds) -> {
          Optional<Measurement> failure = rounds.stream().filter(row -> !row.ok()).findFirst();
          if (failure.isPresent()) {
            result.put(point, failure.get());
          } else if (rounds.size() > 1) {
            result.put(point, mean(rounds, result.get(point)));
          } else {
            result.putIfAbsent(point, rounds.get(0));
          }
        });
    return List.copyOf(result.values());
  }

  /** Returns the times whose mean a row has. */
  double[] times(Measurement row) {
    List<Measurement> rounds = row.fromRounds() ? byPoint.get(PointOnDevice.of(row)) : null;
    return each(rounds == null ? List.of(row) : rounds, Measurement::deviceMs);
  }

  /** A round need not verify a point again, so the error in the grid's row counts too. */
  private static Measurement mean(List<Measurement> rounds, @Nullable Measurement grid) {
    double relError =
        Stream.concat(rounds.stream(), Stream.ofNullable(grid))
            .mapToDouble(Measurement::relError)
            .filter(Double::isFinite)
            .max()
            .orElse(Double.NaN);
    Measurement first = rounds.get(0);
    Estimate time = Estimate.mean(each(rounds, Measurement::deviceMs));
    double limitMs = Estimate.mean(each(rounds, row -> row.limitShare() * row.deviceMs())).value();
    return new Measurement(
            first.point(),
            Measurement.Status.OK,
            "",
            time.value(),
            time.error(),
            Estimate.mean(each(rounds, Measurement::hostMs)).value(),
            rounds.stream().mapToInt(Measurement::runs).sum(),
            relError,
            first.device(),
            null,
            limitMs / time.value(),
            Measurement.MEAN)
        .rounded();
  }

  private static double[] each(List<Measurement> rounds, ToDoubleFunction<Measurement> figure) {
    return rounds.stream().mapToDouble(figure).toArray();
  }

  private record PointOnDevice(String device, Point point) {
    static PointOnDevice of(Measurement row) {
      return new PointOnDevice(row.device(), row.point());
    }
  }
}
