package org.overlapsave.bench;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingDouble;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.overlapsave.internal.host.Shard;
import org.overlapsave.model.DeviceInfo.Kind;
import org.overlapsave.model.InputException;
import org.overlapsave.sweep.Point;

class GridTest {
  @ParameterizedTest
  @CsvSource({"QUICK, 264", "PAPER, 1848", "CROSSOVER, 254"})
  void presetsHaveElevenNeighbouringPointsForEachCase(Preset preset, int cases) {
    List<Point> points = preset.grid().points();
    assertThat(Set.copyOf(points)).hasSize(points.size()).hasSize(11 * cases);
    for (int i = 0; i < points.size(); i++) {
      assertThat(points.get(i).of()).isEqualTo(points.get(i - i % 11).of());
    }
  }

  @Test
  void readsListsRangesAndPowers() {
    assertThat(Axis.parse("7, 2^4,64..130:32,3..4,7").values())
        .containsExactly(7, 16, 64, 96, 128, 3, 4);
    assertThat(Axis.parse("2147483646..2147483647:5").values()).containsExactly(2147483646);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "1,", "0", "-1", "1.5", "9..3", "1..9:0", "2^31", "1..2000000000"})
  void refusesWhatIsNotAnAxis(String text) {
    assertThatThrownBy(() -> Axis.parse(text)).isInstanceOf(InputException.class);
  }

  @Property(tries = 25, seed = "1")
  void shardsHoldEachPointOnce(@ForAll @IntRange(min = 1, max = 120) int count) {
    List<Point> grid = Preset.SMOKE.grid().points();
    assertThat(shards(grid, count).stream().flatMap(List::stream))
        .containsExactlyInAnyOrderElementsOf(grid);
  }

  @Test
  void shardsOfALargeGridAreEvenAndKeepCasesWhole() {
    List<List<Point>> shards = shards(Preset.PAPER.grid().points(), 7);
    for (Kind kind : Kind.values()) {
      DoubleSummaryStatistics costs =
          shards.stream()
              .mapToDouble(
                  shard -> shard.stream().mapToDouble(each -> Effort.expectedMs(each, kind)).sum())
              .summaryStatistics();
      assertThat(costs.getMax() / costs.getMin()).isLessThan(1.02);
    }
    for (List<Point> shard : shards) {
      Map<?, Double> pointsOfCase =
          shard.stream().collect(groupingBy(Point::of, summingDouble(point -> 1)));
      assertThat(pointsOfCase.values()).containsOnly(11.0);
    }
  }

  @Test
  void oneCaseIsSharedOutPointByPoint() {
    List<Point> oneCase = Preset.QUICK.grid().points().subList(0, 11);
    assertThat(shards(oneCase, 2)).extracting(List::size).containsExactlyInAnyOrder(5, 6);
  }

  private static List<List<Point>> shards(List<Point> grid, int count) {
    return IntStream.range(0, count)
        .mapToObj(index -> Sharding.pointsOf(new Shard(index, count), grid))
        .toList();
  }
}
