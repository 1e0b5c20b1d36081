package org.overlapsave.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.overlapsave.analysis.Runs.round;
import static org.overlapsave.sweep.MethodName.SHARED;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.overlapsave.testing.JsonLeaves;
import org.overlapsave.testing.Ols;

class RoundsTest {
  @TempDir Path folder;

  /** The grid's lucky point is 512; the rounds find 1024 the faster, and 2048 had none. */
  private Path run(Measurement... more) throws IOException {
    Runs.folder(
        folder,
        round(0, 512, SHARED, 1),
        round(0, 1024, SHARED, 1.01),
        round(0, 2048, SHARED, 1.5));
    List<Measurement> rounds = new ArrayList<>(List.of(more));
    for (int round = 1; round <= 3; round++) {
      rounds.addAll(List.of(round(round, 512, SHARED, 2.5), round(round, 1024, SHARED, round)));
    }
    Files.writeString(folder.resolve("rounds.csv"), Runs.text(rounds.toArray(Measurement[]::new)));
    return folder;
  }

  private static Measurement best(Dataset dataset) {
    return CaseResult.join(dataset.rows()).get(0).best(SHARED);
  }

  @Test
  void theRoundsRankThePointsAndGiveTheInterval() throws IOException {
    Measurement best = best(Runs.read(run()));
    assertThat(best.point().convLength()).isEqualTo(1024);
    assertThat(best.deviceMs()).isEqualTo(2);
    // Student's t for 2 degrees of freedom is 4.303, and the variance of 1, 2, 3 is 1.
    assertThat(best.deviceMsError()).isCloseTo(4.303 / Math.sqrt(3), within(0.005));
    assertThat(best.limitShare()).isCloseTo(0.5, within(1e-3));
    assertThat(Ols.run("analyse", folder).out())
        .contains("3 points: 3 ok")
        .doesNotContain("no rounds");
    assertThat(best(Runs.read(folder.resolve("best.csv"))).time()).isEqualTo(best.time());
  }

  @Test
  void aPointThatFailedInARoundHasNoTime() throws IOException {
    Dataset dataset = Runs.read(run(Measurement.failed(Runs.point(65, SHARED), "gpu", "wrong", 4)));
    assertThat(Coverage.counts(dataset)).contains("2 ok", "1 failed");
    assertThat(best(dataset).deviceMs()).isEqualTo(2.5);
  }

  @Test
  void jmhJsonHasTheRoundsAsRawDataAndJmhsOwnLevelOfError() throws IOException {
    Ols.run("analyse", run());
    Map<String, String> json = JsonLeaves.of(folder.resolve("jmh.json"));
    assertThat(json)
        .containsAllEntriesOf(
            Map.of(
                "/0/params/convLength",
                "1024",
                "/0/forks",
                "3",
                "/0/primaryMetric/score",
                "2.0",
                "/0/primaryMetric/scoreUnit",
                "ms/op",
                "/0/primaryMetric/rawData/2/0",
                "3.0",
                "/0/primaryMetric/scorePercentiles/0.0",
                "1.0"))
        .doesNotContainKey("/1/mode");
    // At 99.9%, Student's t for 2 degrees of freedom is 31.599.
    assertThat(Double.valueOf(json.get("/0/primaryMetric/scoreError")))
        .isCloseTo(31.599 / Math.sqrt(3), within(0.001));
  }
}
