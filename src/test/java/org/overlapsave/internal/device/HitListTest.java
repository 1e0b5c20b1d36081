package org.overlapsave.internal.device;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HitListTest {
  private record Entry(int row, long sample, double statistic, double re, double im) {}

  private static List<Entry> entries(HitList hits) {
    return IntStream.range(0, hits.size())
        .mapToObj(
            i -> new Entry(hits.row(i), hits.sample(i), hits.statistic(i), hits.re(i), hits.im(i)))
        .toList();
  }

  /**
   * The long lists are sorted on all cores. The last two have keys that are too long to share a
   * word with their indices.
   */
  @ParameterizedTest
  @CsvSource({
    "5, 1, 1",
    "300, 7, 100",
    "5000, 1000, 2000000",
    "70001, 256, 2000000",
    "70001, 2, 9",
    "5000, 1000000, 2000000000000",
    "70001, 1000000, 2000000000000"
  })
  void sortsByRowThenSample(int size, int rows, long samples) {
    SplittableRandom random = new SplittableRandom(1);
    HitList hits = new HitList(true);
    for (int i = 0; i < size; i++) {
      hits.add(random.nextInt(rows), 9 + random.nextLong(samples), i, -i, 2 * i);
    }
    List<Entry> expected =
        entries(hits).stream()
            .sorted(Comparator.comparingInt(Entry::row).thenComparingLong(Entry::sample))
            .toList();
    assertThat(entries(hits.sorted())).isEqualTo(expected);
  }
}
