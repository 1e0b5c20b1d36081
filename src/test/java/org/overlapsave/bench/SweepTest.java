package org.overlapsave.bench;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.overlapsave.analysis.Measurement;
import org.overlapsave.analysis.RunFolder;
import org.overlapsave.analysis.RunRecord;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.discovery.Devices;
import org.overlapsave.internal.host.Shard;
import org.overlapsave.model.DeviceException;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Precision;
import org.overlapsave.sweep.MethodName;
import org.overlapsave.sweep.Point;
import org.overlapsave.sweep.Variant;
import org.overlapsave.sweep.VariantName;
import org.overlapsave.testing.Ols;

/** Sweeps from this JVM, with real workers started from the class folders. */
class SweepTest implements Sweep.Listener {
  private static final Duration NO_LIMIT = Duration.ofDays(1);

  @TempDir Path folder;
  private final List<String> notes = new ArrayList<>();
  private Duration hangTimeout = NO_LIMIT;
  private int rounds;
  private Device device = Devices.select("jvm");

  @Test
  void aWrongAnswerACrashAndAHangEachCostOnePointWhichIsRetried() throws Exception {
    hangTimeout = Duration.ofSeconds(3);
    SweepRequest request = request("13,14,15,16,300", NO_LIMIT);
    Path file = folder.resolve("measurements.csv");

    assertThat(new Sweep(request, FaultyWorker.class).run(this).failed()).isEqualTo(3);
    assertThat(Rows.column(file, "status"))
        .containsExactly("skipped", "failed", "failed", "failed", "ok");
    assertThat(Rows.column(file, "reason"))
        .satisfiesExactly(
            reason -> assertThat(reason).contains("fewer than 32 new samples"),
            reason -> assertThat(reason).contains("wrong result"),
            reason -> assertThat(reason).contains("crashed", "SIGSEGV"),
            reason -> assertThat(reason).contains("hung"),
            reason -> assertThat(reason).isEmpty());
    assertThat(Rows.column(file, "device_ms").subList(0, 4)).containsOnly("");
    assertThat(Rows.column(folder.resolve("best.csv"), "filter_length")).containsExactly("16");
    assertThat(workers()).isEmpty();

    Files.writeString(file, "r2r,single,4096,13,2,shared,256,ok,,0.0", APPEND);
    assertThat(new Sweep(request).run(this).failed()).isZero();
    assertThat(notes.get(1)).endsWith("3 to measure (3 failed before), 1 skipped, 1 done");
    assertThat(Rows.column(file, "filter_length"))
        .containsExactly("300", "13", "14", "15", "16", "13", "14", "15");

    List<RunRecord> records = RunFolder.records(folder);
    double bandwidth = records.get(0).writeBandwidth();
    assertThat(records).extracting(RunRecord::writeBandwidth).containsExactly(bandwidth, bandwidth);
    for (Map<String, String> row : Rows.of(file).subList(4, 8)) {
      double limitMs = 4096 * 3 * Float.BYTES / bandwidth * 1e3;
      assertThat(Double.parseDouble(row.get("limit_share")) + 1)
          .isCloseTo(
              limitMs / Double.parseDouble(row.get("device_ms")) + 1, withinPercentage(0.01));
      assertThat(row.get("stop")).isIn("converged", "budget");
    }
  }

  @Test
  void aDeviceThatKeepsFailingEndsTheRunAndDoesNotBlockTheNext() throws Exception {
    Path file = folder.resolve("measurements.csv");
    assertThatThrownBy(() -> new Sweep(request("100..109", NO_LIMIT), FaultyWorker.class).run(this))
        .isInstanceOf(DeviceException.class)
        .hasMessageContainingAll("jvm failed 5 times in a row", "the card fell off the bus");
    assertThat(Rows.column(file, "status")).hasSize(5).containsOnly("failed");

    Sweep.Ending limited = new Sweep(request("100..109", Duration.ZERO)).run(this);
    assertThat(Rows.column(file, "filter_length")).endsWith("104", "105");
    assertThat(notes).last().asString().contains("time limit with 9 points left");
    assertThat(limited.failed()).isEqualTo(5);
    assertThat(workers()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"kernels", "measuring", "device", "driver"})
  void rowsOfADifferentRunAreNotMixedIn(String key) throws IOException {
    SweepRequest request = request("16", NO_LIMIT);
    Path file = Provenance.of(request, List.of(), 1).addTo(folder, "");
    Files.writeString(file, key + "=something else\n", APPEND);
    assertThatThrownBy(() -> new Sweep(request).run(this))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll(key, "something else", "--out");
    assertThat(folder.toFile().list()).containsExactly("run.properties");
  }

  @Test
  void rowsOfUnknownOriginAreNotMixedIn() throws IOException {
    SweepRequest request = request("16", NO_LIMIT);
    String row = Measurement.skipped(request.grid().points().get(0), "jvm", "no").csvRow();
    Files.writeString(folder.resolve("measurements.csv"), Measurement.CSV_HEADER + row);
    assertThatThrownBy(() -> new Sweep(request).run(this)).hasMessageContaining("no record");
  }

  @Test
  void aFileCutAtAnyByteKeepsItsWholeRows() throws IOException {
    Path file = folder.resolve("measurements.csv");
    Measurement row = Measurement.skipped(Preset.SMOKE.grid().points().get(0), "jvm", "a, \"b\"");
    String whole = Measurement.CSV_HEADER + row.csvRow() + row.csvRow();
    for (int cut = 0; cut <= whole.length(); cut++) {
      Files.writeString(file, whole.substring(0, cut));
      try (RowLog log = RowLog.open(file)) {
        log.append(row);
      }
      int kept = Math.max(0, cut - Measurement.CSV_HEADER.length()) / row.csvRow().length();
      assertThat(file).hasContent(Measurement.CSV_HEADER + row.csvRow().repeat(kept + 1));
    }
  }

  @Test
  void aFileOfFormat1KeepsItsRowsWhenTheRunGoesOn() throws IOException {
    Path old = Path.of("src/test/resources/analysis/format-1/measurements-0-of-2.csv");
    Path file = Files.copy(old, folder.resolve("measurements.csv"));
    List<Measurement> rows = RunFolder.measurements(folder);
    Measurement row = Measurement.skipped(Preset.SMOKE.grid().points().get(0), "jvm", "no");
    try (RowLog log = RowLog.open(file)) {
      log.append(row);
    }
    assertThat(RunFolder.measurements(folder))
        .containsAll(rows)
        .contains(row)
        .hasSize(rows.size() + 1);
  }

  @Test
  void roundsGoOnWhereTheyStoppedAndOnJvmAreForks() throws Exception {
    rounds = 2;
    Path file = folder.resolve("rounds.csv");
    Set<Long> forks = new HashSet<>();
    new Sweep(request("16,17", Duration.ZERO)).run(this);
    assertThat(file).doesNotExist();
    FutureTask<Sweep.Ending> sweep =
        new FutureTask<>(() -> new Sweep(request("16,17", NO_LIMIT)).run(this));
    new Thread(sweep).start();
    Rows.await(
        "the sweep's end",
        () -> {
          // JMH starts other children too, and each shows the worker's command line at first.
          workers().stream()
              .flatMap(ProcessHandle::children)
              .filter(child -> child.info().commandLine().orElse("").contains("CompileCommandFile"))
              .forEach(fork -> forks.add(fork.pid()));
          return sweep.isDone();
        });
    assertThat(sweep.get().failed()).isZero();
    assertThat(forks).hasSize(2);
    List<String> lines = Files.readAllLines(file);
    Files.writeString(file, String.join("\r\n", lines.subList(0, 4)) + "\r\nr2r,sin");
    assertThat(new Sweep(request("16,17", NO_LIMIT)).run(this).summary())
        .doesNotContain("no rounds");
    assertThat(notes).last().asString().endsWith("1 to measure");
    assertThat(Rows.of(file))
        .extracting(row -> row.get("round") + " " + row.get("filter_length"))
        .containsExactlyInAnyOrder("1 16", "1 17", "2 16", "2 17");
    assertThat(Rows.column(folder.resolve("best.csv"), "round")).containsExactly("mean", "mean");
    assertThat(workers()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"'12,14,16', 2, crashed", "13, 0, wrong result"})
  void aCrashOrAWrongBuildInARoundCostsThatPointAlone(String taps, int sound, String cause)
      throws Exception {
    device = FaultyWorker.asCpu(Devices.select("jvm"));
    new Sweep(request(taps, NO_LIMIT), FaultyWorker.SoundCpu.class).run(this);
    rounds = 2;

    Sweep.Ending outcome =
        new Sweep(request(taps, NO_LIMIT), FaultyWorker.FaultyCpu.class).run(this);

    assertThat(outcome.failed()).isEqualTo(2);
    assertThat(outcome.summary()).contains(sound + " ok", "1 failed", cause);
    assertThat(Rows.count(folder.resolve("best.csv"))).isEqualTo(sound);
    assertThat(new Sweep(request(taps, NO_LIMIT), FaultyWorker.SoundCpu.class).run(this).summary())
        .contains(sound + 1 + " ok");
    assertThat(Rows.count(folder.resolve("rounds.csv"))).isEqualTo(2 * sound + 4);
    assertThat(Rows.column(folder.resolve("best.csv"), "rel_error")).doesNotContain("");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 600})
  void eachKernelIsBuiltOnceAndOnlySlowBuildsStartMoreWorkers(int buildMs) throws Exception {
    device = FaultyWorker.asCpu(Devices.select("jvm"));
    SweepRequest request = request("16", NO_LIMIT);
    Path log = folder.resolve("builds");
    List<String> command =
        new ArrayList<>(WorkerProcess.command(request, FaultyWorker.Builder.class, folder));
    command.addAll(1, List.of("-Dbuild.ms=" + buildMs, "-Dbuild.log=" + log));
    List<Point> points =
        Preset.QUICK.grid().points().stream()
            .filter(
                point ->
                    point.of().variant().label().equals("r2r")
                        && point.method().equals(MethodName.FFT))
            .toList();

    try (Supervisor own = new Supervisor(request, command)) {
      new KernelBuilds(request, command, points, () -> true).run(own, this);
    }

    List<String[]> builds = Files.readAllLines(log).stream().map(line -> line.split(" ")).toList();
    assertThat(builds).extracting(build -> build[1]).doesNotHaveDuplicates();
    long processes = builds.stream().map(build -> build[0]).distinct().count();
    if (buildMs == 0) {
      assertThat(processes).isOne();
    } else {
      assertThat(builds).hasSize(5);
      assertThat(processes).isGreaterThan(2);
    }
    assertThat(workers()).isEmpty();
  }

  @Test
  void aFileWithOtherColumnsIsLeftAlone() throws IOException {
    Path file = Files.writeString(folder.resolve("measurements.csv"), "variant;precision");
    assertThatThrownBy(() -> RowLog.open(file)).hasMessageContaining("another program");
    assertThat(file).hasContent("variant;precision");
  }

  @Test
  void aDryRunListsThePointsAndWritesNothing() {
    Ols dry =
        sweep(
            "--dry-run --variant r2r --precision single,double --method fft --signal-length 2^12"
                + " --filter-length 9,999 --filter-count 3 --conv-length 512");
    assertThat(dry.status()).isZero();
    assertThat(dry.out().lines())
        .hasSize(5)
        .contains("r2r,double,4096,9,3,fft,512,measure,")
        .anyMatch(line -> line.startsWith("r2r,single,4096,999,3,fft,512,skip,a segment"));
    assertThat(dry.err()).contains("4 points: 2 to measure, 2 skipped, 0 done");
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({
    "--shard 2/2, I/N",
    "--preset huge, crossover",
    "--filter-length 9..3, backwards",
    "--filter-length 1..9999 --filter-count 1..9999, at most 1000000",
    "--time-limit 0, --time-limit",
    "--rounds 1, an interval needs two",
    "--baseline cufft, none of the sweep",
    "--time-budget-ms -1, negative",
    "--precision half, double"
  })
  void badOptionsAreNamed(String options, String cause) {
    Ols refused = sweep(options);
    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).contains(cause);
    assertThat(folder).isEmptyDirectory();
  }

  private Ols sweep(String options) {
    List<Object> words = new ArrayList<>(List.of("sweep", "--device", "jvm", "--out", folder));
    words.addAll(List.of(options.split(" ")));
    return Ols.run(words.toArray());
  }

  private SweepRequest request(String taps, Duration timeLimit) {
    Grid grid =
        new Grid(
            List.of(VariantName.of(Variant.R2R)),
            List.of(Precision.SINGLE),
            Axis.parse("4096"),
            Axis.parse(taps),
            Axis.parse("2"),
            Axis.parse("1"),
            List.of(MethodName.SHARED),
            Map.of(MethodName.SHARED, Axis.parse("256")));
    return new SweepRequest(
        device,
        "jvm",
        Preset.SMOKE,
        Catalog.BUILT_IN,
        grid,
        new Shard(0, 1),
        new Sampling(1, false),
        rounds,
        null,
        folder,
        timeLimit,
        hangTimeout,
        List.of("sweep"));
  }

  private static List<ProcessHandle> workers() {
    return ProcessHandle.current()
        .children()
        .filter(child -> child.info().commandLine().orElse("").contains("jmh.executor"))
        .toList();
  }

  @Override
  public void note(String message) {
    notes.add(message);
  }

  @Override
  public void progress(int done, int total, int failed, double share) {}
}
