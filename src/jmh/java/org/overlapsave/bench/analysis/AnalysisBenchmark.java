package org.overlapsave.bench.analysis;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.overlapsave.analysis.Analysis;
import org.overlapsave.analysis.Measurement;
import org.overlapsave.analysis.RunRecord;
import org.overlapsave.bench.Axis;
import org.overlapsave.bench.Grid;
import org.overlapsave.bench.Preset;
import org.overlapsave.sweep.MethodName;
import org.overlapsave.sweep.Point;

/**
 * Analyses generated rows, report included: once in each of five fresh JVMs, as a user does. Scale
 * 1 has the 20,328 points of the {@code paper} grid; a larger scale has more filter counts.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Fork(5)
public class AnalysisBenchmark {
  private static final String DEVICE = "generated";
  private static final double BYTES_PER_MS = 3e9;
  private static final int PLOTS = 11;

  @Param({"1", "10"})
  public int scale;

  private Path folder;
  private long cases;

  @Setup
  public void writeRun() throws IOException {
    folder = Files.createTempDirectory("ols-analysis");
    List<Point> points = grid().points();
    cases = points.stream().map(Point::of).distinct().count();
    Random noise = new Random(1);
    StringBuilder rows = new StringBuilder(Measurement.CSV_HEADER);
    points.forEach(point -> rows.append(row(point, noise).csvRow()));
    Files.writeString(folder.resolve("measurements.csv"), rows);
    new RunRecord("", "", Map.of(), "", DEVICE, "", "", "", "", "", BYTES_PER_MS * 1e3, points)
        .addTo(folder, "");
  }

  @Benchmark
  public String analyse() throws IOException {
    return Analysis.run(List.of(folder), folder);
  }

  @TearDown
  public void checkAndDelete() throws IOException {
    try (Stream<Path> plots = Files.list(folder.resolve("plots"))) {
      if (plots.count() != PLOTS
          || Files.readAllLines(folder.resolve("speedup.csv")).size() != cases + 1) {
        throw new IllegalStateException("the analysis lacks a plot or a case");
      }
    } finally {
      PathUtils.deleteDirectory(folder);
    }
  }

  private Grid grid() {
    Grid paper = Preset.PAPER.grid();
    List<Integer> counts =
        IntStream.range(0, scale)
            .boxed()
            .flatMap(i -> paper.filterCounts().values().stream().map(count -> count + 100 * i))
            .toList();
    return new Grid(
        paper.variants(),
        paper.precisions(),
        paper.signalLengths(),
        paper.filterLengths(),
        new Axis(counts),
        paper.channelCounts(),
        paper.methods(),
        paper.convLengths());
  }

  /** The times only have to look like a run's, so that the plots have their usual content. */
  private static Measurement row(Point point, Random noise) {
    int fresh = point.convLength() - point.of().filterLength() + 1;
    if (fresh < 32) {
      return Measurement.skipped(point, DEVICE, "a segment would yield fewer than 32 new samples");
    }
    double least = point.of().outputs() * 2 * Float.BYTES / BYTES_PER_MS;
    double passes = point.method().equals(MethodName.FFT) ? 3 : 1 + point.convLength() / 6000.0;
    double ms = 0.005 + least * passes * point.convLength() / fresh * (1 + noise.nextDouble() / 20);
    return new Measurement(
        point,
        Measurement.Status.OK,
        "",
        ms,
        ms / 200,
        ms + 0.02,
        20,
        2e-7,
        DEVICE,
        Measurement.Stop.CONVERGED,
        least / ms,
        Measurement.GRID);
  }
}
