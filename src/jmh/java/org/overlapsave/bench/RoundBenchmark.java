package org.overlapsave.bench;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.stat.StatUtils;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;
import org.overlapsave.analysis.PointBlocks;
import org.overlapsave.sweep.Point;

/**
 * A part of a sweep's round: each iteration sets up, warms up and times the next point. A run of
 * JMH for each point would cost more than most points do, and a fork for each far more.
 */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 0)
@Measurement(iterations = 1)
@State(Scope.Thread)
public class RoundBenchmark {
  private static final String DEVICE_MS = "deviceMs";
  private static final String REL_ERROR = "relError";

  @Param("c2c single 2097152 257 32 shared 2048 1")
  public String points;

  @Param(Testbed.DEFAULT_DEVICE)
  public String device;

  @Param("false")
  public boolean coldCache;

  private Testbed testbed;
  private List<Point> list;
  private int iteration;

  @Setup(Level.Trial)
  public void open() {
    testbed = Testbed.on(device);
    list = PointBlocks.parse(points);
  }

  @Setup(Level.Iteration)
  public void next() {
    testbed.reload(list.get(iteration++ % list.size()));
    testbed.warmUp();
  }

  @Setup(Level.Invocation)
  public void evict() {
    if (coldCache) {
      testbed.evictCache();
    }
  }

  @Benchmark
  public void convolve() {
    testbed.loaded().time();
  }

  static Timing timing(IterationResult iteration, int runs) {
    ToDoubleFunction<String> figure =
        name -> Objects.requireNonNull(iteration.getSecondaryResults().get(name)).getScore();
    return new Timing(
        figure.applyAsDouble(DEVICE_MS),
        Double.NaN,
        iteration.getPrimaryResult().getScore() / runs,
        runs,
        figure.applyAsDouble(REL_ERROR));
  }

  /** Adds the device's time to an iteration's result: the median, which one stall cannot move. */
  public static class DeviceTimes implements InternalProfiler {
    @Override
    public String getDescription() {
      return "The median time on the device's clock";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {}

    @Override
    public List<ScalarResult> afterIteration(
        BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
      // JMH calls this after a failure too, whose cause an error here would hide.
      return Testbed.on(Testbed.DEFAULT_DEVICE).ifLoaded().map(DeviceTimes::of).orElse(List.of());
    }

    private static List<ScalarResult> of(Testbed.Loaded loaded) {
      double median = StatUtils.percentile(loaded.times(), 50);
      return List.of(
          new ScalarResult(DEVICE_MS, median, "ms/op", AggregationPolicy.AVG),
          new ScalarResult(REL_ERROR, loaded.relError(), "", AggregationPolicy.MAX));
    }
  }
}
