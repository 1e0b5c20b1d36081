package org.overlapsave.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.overlapsave.analysis.RunFolder;
import org.overlapsave.analysis.RunRecord;
import org.overlapsave.testing.Needs;
import org.overlapsave.testing.Ols;

/** Runs slurm/submit against a real Slurm of one node. */
class SlurmIT {
  private static final int CASES = 200;

  @Test
  void aTaskThatIsRequeuedInMidRunLeavesEachCaseOnce(@TempDir Path temporary) throws Exception {
    Needs.that(
        Stream.of("slurmctld", "slurmd", "munged")
            .allMatch(daemon -> Files.isExecutable(Path.of("/usr/sbin", daemon))),
        "no Slurm; install it (Debian: apt install slurm-wlm munge iproute2)");
    Path site = Files.createDirectory(temporary.resolve("it's 100% a site"));
    Path jar = Files.copy(Path.of(Ols.JAR), site.resolve("my ols.jar"));
    Path out = site.resolve("my run");
    List<String> command =
        new ArrayList<>(
            List.of(
                "src/test/slurm/with-cluster",
                "src/test/slurm/requeue-in-mid-run",
                out.toString(),
                "--jar",
                jar.toString(),
                "--java=" + Ols.JAVA));
    String options =
        "--shards 2 --partition cards --constraint=standin --account tests --module java/17"
            + " --mem-per-gpu 1G --cpus-per-gpu=2 --analysis=--mem-per-cpu=500M --"
            + " --device jvm --variant r2r --signal-length 4096 --filter-count 2 --conv-length 256"
            + " --rounds 0 --time-budget-ms 5 --filter-length 1..";
    command.addAll(List.of((options + CASES).split(" ")));

    Ols slurm = Ols.finish(new ProcessBuilder(command));

    assertThat(slurm.status()).as(slurm.out() + slurm.err()).isZero();
    assertThat(out.resolve("logs/sweep-1_1.log"))
        .content()
        .containsSubsequence(
            "module load java/17", "Stopped by a signal", "requeuing", "module load java/17");
    assertThat(RunFolder.records(out))
        .extracting(RunRecord::slurmJob)
        .containsExactlyInAnyOrder("1_0", "1_1", "1_1");
    List<String> statuses = new ArrayList<>();
    for (int shard = 0; shard < 2; shard++) {
      statuses.addAll(Rows.column(out.resolve("measurements-" + shard + "-of-2.csv"), "status"));
    }
    assertThat(statuses).hasSize(2 * CASES).containsOnly("ok");
    Path table = out.resolve("speedup.csv");
    assertThat(Rows.column(table, "filter_length"))
        .containsExactlyElementsOf(
            IntStream.rangeClosed(1, CASES).mapToObj(String::valueOf).toList());
    assertThat(Rows.column(table, "speedup")).doesNotContain("");
    assertThat(slurm.out()).contains("tasks: COMPLETED.", "analysis: COMPLETED");
  }
}
