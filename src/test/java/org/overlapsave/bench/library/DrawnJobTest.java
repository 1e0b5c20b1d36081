package org.overlapsave.bench.library;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class DrawnJobTest {
  @Test
  void convolutionsAndSearchesBothHaveEveryFeature() {
    List<DrawnJob> jobs = DrawnJob.draw(1, 60, 1);
    for (boolean search : new boolean[] {false, true}) {
      assertThat(jobs.stream().filter(job -> job.search() == search).map(DrawnJob::size))
          .anyMatch(size -> size.channels() > 1)
          .anyMatch(size -> size.shortest() < size.taps())
          .anyMatch(size -> size.decimation() > 1)
          .anyMatch(size -> size.type().integer());
    }
  }

  @Test
  void oneJobInFourIsALargeSearchWithRareHits() {
    assertThat(DrawnJob.draw(2, 20, 1))
        .filteredOn(job -> job.search() && job.size().decimation() == 1 && samples(job) >= 1e9)
        .hasSize(5)
        .allSatisfy(job -> assertThat(samples(job) / job.size().hits()).isBetween(1e7, 1.01e7));
  }

  private static double samples(DrawnJob job) {
    return (double) job.size().length() * job.size().rows();
  }
}
