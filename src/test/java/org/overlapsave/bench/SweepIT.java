package org.overlapsave.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.overlapsave.testing.JsonLeaves;
import org.overlapsave.testing.Ols;

/** The jar, under the accidents of a cluster. */
@DisabledOnOs(OS.WINDOWS)
class SweepIT {
  private static final int POINTS = 150;

  private final List<Process> started = new ArrayList<>();
  private Path home;
  private Path file;

  @BeforeEach
  void enter(@TempDir Path temporary) throws IOException {
    home = Files.createDirectory(temporary.resolve("my runs"));
    file = home.resolve("results/jvm-smoke/measurements.csv");
  }

  @AfterEach
  void leaveNothingRunning() {
    started.forEach(Process::destroyForcibly);
  }

  @Test
  void eachPointIsMeasuredOnceWhateverStopsTheSweep() throws Exception {
    ProcessBuilder cramped = sweep();
    cramped.command().addAll(0, List.of("sh", "-c", "ulimit -f 4 && exec \"$@\"", "sh"));
    Ols diskFull = Ols.finish(cramped);
    assertThat(diskFull.status()).isOne();
    assertThat(diskFull.err()).contains("cannot write", "measurements.csv").doesNotContain("\tat ");
    assertThat(Files.readString(file)).endsWith("\n");

    Process killed = startUntilItAddsARow();
    ProcessHandle orphan = killed.children().findFirst().orElseThrow();
    signal("STOP", killed.toHandle());
    Ols second = Ols.finish(sweep());
    assertThat(second.status()).isEqualTo(2);
    assertThat(second.err()).contains("another sweep is writing");
    killed.destroyForcibly().waitFor();
    // One that nobody has reaped is alive in name, and has no command.
    Rows.await("the orphan's end", () -> orphan.info().command().isEmpty());

    Process terminated = startUntilItAddsARow();
    ProcessHandle worker = terminated.children().findFirst().orElseThrow();
    signal("TERM", worker, terminated.toHandle());
    assertThat(terminated.waitFor()).isEqualTo(143);
    assertThat(worker.isAlive()).isFalse();
    assertThat(home.resolve("err")).content().contains("Stopped by a signal");

    String before = Files.readString(file);
    assertThat(Rows.count(file)).isLessThan(POINTS);
    Process last = startUntilItAddsARow();
    last.children().forEach(ProcessHandle::destroyForcibly);
    assertThat(last.waitFor()).isOne();
    assertThat(home.resolve("out")).content().contains("jvm", POINTS - 1 + " ok", "1 failed");
    assertThat(home.resolve("err")).content().contains("100%").doesNotContain("\r");
    assertThat(file).content().startsWith(before);
    assertThat(Rows.column(file, "reason"))
        .hasSize(POINTS)
        .filteredOn(reason -> !reason.isEmpty())
        .containsExactly("the worker crashed with signal 9");
    assertThat(Rows.column(file.resolveSibling("speedup.csv"), "speedup"))
        .hasSize(POINTS / 2)
        .containsOnlyOnce("");

    Ols cold = Ols.finish(sweep("--cold-cache", "--dry-run"));
    assertThat(cold.err()).contains("jvm-smoke-2: " + POINTS + " points: " + POINTS + " to");
  }

  @Test
  void plainJmhVerifiesAndReportsTheDevicesTime() throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(Ols.JAVA, "-Djmh.ignoreLock=true", "-cp", Ols.JAR, "org.openjdk.jmh.Main"));
    String options =
        "PointBenchmark -f 0 -wi 1 -w 200ms -i 4 -r 100ms -foe true -rf json -rff jmh.json"
            + " -p device=jvm -p variant=c2c-pp -p method=fft -p convLength=512"
            + " -p signalLength=100000 -p filterLength=33 -p filterCount=2";
    command.addAll(List.of(options.split(" ")));
    Ols jmh = Ols.finish(new ProcessBuilder(command).directory(home.toFile()));
    assertThat(jmh.status()).as(jmh.out()).isZero();
    Map<String, String> json = JsonLeaves.of(home.resolve("jmh.json"));
    String device = "/0/secondaryMetrics/deviceMs/";
    assertThat(json.get(device + "scoreUnit")).isEqualTo("ms/op");
    assertThat(Double.valueOf(json.get(device + "scoreError"))).isPositive();
    // On jvm both clocks are the wall's.
    for (String figure : List.of("score", "rawData/0/0", "rawData/0/3")) {
      assertThat(
              Double.valueOf(json.get(device + figure))
                  / Double.valueOf(json.get("/0/primaryMetric/" + figure)))
          .isCloseTo(1, within(0.3));
    }
  }

  private Process startUntilItAddsARow() throws Exception {
    int rows = Rows.count(file);
    Process process =
        sweep()
            .redirectOutput(home.resolve("out").toFile())
            .redirectError(home.resolve("err").toFile())
            .start();
    started.add(process);
    Rows.await("a row", () -> Rows.count(file) > rows || !process.isAlive());
    return process;
  }

  private static void signal(String name, ProcessHandle... processes) throws Exception {
    List<String> ids = Stream.of(processes).map(process -> "" + process.pid()).toList();
    String kill = "kill -" + name + " " + String.join(" ", ids);
    assertThat(Ols.finish(new ProcessBuilder("sh", "-c", kill)).status()).isZero();
  }

  private ProcessBuilder sweep(String... more) {
    String options =
        "sweep --device jvm --variant r2r --signal-length 4096 --filter-length 1..75"
            + " --filter-count 2 --conv-length 256 --time-budget-ms 5 --rounds 0";
    return Ols.process(Stream.concat(Stream.of(options.split(" ")), Stream.of(more)).toArray())
        .directory(home.toFile());
  }
}
