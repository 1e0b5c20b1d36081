package org.overlapsave.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.overlapsave.analysis.Measurement;
import org.overlapsave.internal.host.Shard;
import org.overlapsave.model.Method;
import org.overlapsave.sweep.Case;
import org.overlapsave.sweep.MethodName;
import org.overlapsave.sweep.Point;

class RoundAgendaTest {
  private static final List<Point> GRID = Preset.QUICK.grid().points();

  /** Length 2048 is the fastest, 4096 is 2% slower for shared and 4% for fft, the rest far off. */
  private static Measurement row(Point point, int round) {
    double close = point.method().equals(MethodName.SHARED) ? 1.02 : 1.04;
    double ms = point.convLength() == 2048 ? 1 : point.convLength() == 4096 ? close : 2;
    return new Measurement(
        point, Measurement.Status.OK, "", ms, 0, ms, 3, 0, "gpu", null, 1, round);
  }

  private static List<Point> order(List<Point> shard, List<Measurement> more, int round) {
    List<Measurement> rows =
        Stream.concat(GRID.stream().map(p -> row(p, 0)), more.stream()).toList();
    return new RoundAgenda(shard, rows, new Sampling(10, false))
        .batches(round).stream().flatMap(batch -> batch.points().stream()).toList();
  }

  @Test
  void aRoundHasTheLeadersOfEachCaseSideBySideInAnOrderOfItsOwn() {
    List<Point> first = order(GRID, List.of(), 1);
    assertThat(first).hasSize(3 * 264).isNotEqualTo(order(GRID, List.of(), 2));
    for (int i = 0; i < first.size(); i += 3) {
      Case of = first.get(i).of();
      assertThat(first.subList(i, i + 3))
          .containsExactlyInAnyOrder(
              new Point(of, Method.SHARED, 2048),
              new Point(of, Method.SHARED, 4096),
              new Point(of, Method.FFT, 2048));
    }
  }

  @Test
  void shardsOfAnyNumberMeasureWhatIsLeftOnceAndRetriesComeLast() {
    List<Point> all = order(GRID, List.of(), 1);
    List<Measurement> rows =
        new ArrayList<>(all.subList(1, 100).stream().map(p -> row(p, 1)).toList());
    rows.add(Measurement.failed(all.get(0), "gpu", "crash", 1));
    List<Point> left = order(GRID, rows, 1);
    assertThat(left).hasSize(all.size() - 99).endsWith(all.get(0));
    assertThat(
            IntStream.range(0, 3)
                .boxed()
                .flatMap(i -> order(Sharding.pointsOf(new Shard(i, 3), GRID), rows, 1).stream()))
        .containsExactlyInAnyOrderElementsOf(left);
  }

  @ParameterizedTest
  @CsvSource({"1.1, 0.14, true", "4.3, 2.2, true", "1.1, 0.05, false", "4.3, 0.5, false"})
  void aPointThatAStallPutBehindIsStillALeader(double ms, double error, boolean leads) {
    Point stalled = GRID.get(0);
    Measurement wide =
        new Measurement(stalled, Measurement.Status.OK, "", ms, error, 1, 74, 0, "gpu", null, 1, 0);
    assertThat(order(GRID, List.of(wide), 1).contains(stalled)).isEqualTo(leads);
  }
}
