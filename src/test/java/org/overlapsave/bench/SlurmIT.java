package org.overlapsave.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.overlapsave.analysis.RunFolder;
import org.overlapsave.analysis.RunRecord;
import org.overlapsave.testing.Needs;
import org.overlapsave.testing.Ols;
import org.overlapsave.testing.Slow;

/** Runs slurm/submit against a real Slurm of one node. */
@Slow
class SlurmIT {
  private static final int CASES = 200;

  @BeforeEach
  void needSlurm() {
    Needs.that(
        Stream.of("slurmctld", "slurmd", "munged")
            .allMatch(daemon -> Files.isExecutable(Path.of("/usr/sbin", daemon))),
        "no Slurm; install it (Debian: apt install slurm-wlm munge iproute2)");
  }

  @Test
  void aTaskThatIsRequeuedInMidRunLeavesEachCaseOnce(@TempDir Path temporary) throws Exception {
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
            + " --baseline shared --rounds 0 --time-budget-ms 5 --filter-length 1..";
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
    assertThat(out.resolve("methods.csv"))
        .content()
        .containsPattern(",shared,256,[^,]+,[^,]*,1,0,");
    assertThat(slurm.out()).contains("tasks: COMPLETED.", "analysis: COMPLETED");
  }

  @Test
  void aSearchWithAKilledTaskEndsWithTheHitsOfOneCommand(@TempDir Path temporary) throws Exception {
    Path signal = temporary.resolve("my signal.npy");
    Path filters = temporary.resolve("filters.npy");
    Path out = temporary.resolve("it's 100% a search");
    assertThat(Ols.run("generate", 200_000, 129, 16, signal, filters).status()).isZero();
    List<String> search = new ArrayList<>(List.of("detect", "" + signal, "" + filters));
    search.addAll(List.of("--device jvm --peaks 500 --across all --top 20".split(" ")));
    List<String> command =
        new ArrayList<>(List.of("src/test/slurm/with-cluster", "src/test/slurm/kill-a-part"));
    command.addAll(
        List.of("" + out, "--java=" + Ols.JAVA, "--shards=2", "--partition=cards", "--"));
    command.addAll(search);

    Ols slurm = Ols.finish(new ProcessBuilder(command));

    assertThat(slurm.out().lines())
        .as(slurm.err())
        .containsExactly(
            "killed: merge FAILED, files part-0-of-2.csv.",
            "again: merge COMPLETED, files hits.csv part-0-of-2.csv part-1-of-2.csv.",
            "other: merge FAILED, files hits.csv part-0-of-2.csv part-1-of-2.csv.");
    assertThat(logs(out, "merge-*")).containsSubsequence("missing 1 of 2 parts: 1;", "No task");
    assertThat(logs(out, "detect-*_0.log")).containsSubsequence("finished already", "--with-value");
    assertThat(places(Files.readString(out.resolve("hits.csv"))))
        .hasSize(1 + 20)
        .isEqualTo(places(Ols.run(search.toArray()).out()));
  }

  private static List<String> places(String hits) {
    return hits.lines().map(row -> row.substring(0, row.lastIndexOf(','))).toList();
  }

  /** {@return the text of some logs, in the order of their jobs} */
  private static String logs(Path out, String glob) throws IOException {
    Map<Path, String> texts = new TreeMap<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(out.resolve("logs"), glob)) {
      for (Path file : files) {
        texts.put(file, Files.readString(file));
      }
    }
    return String.join("", texts.values());
  }
}
