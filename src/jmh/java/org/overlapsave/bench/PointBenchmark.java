package org.overlapsave.bench;

import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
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
import org.openjdk.jmh.infra.Control;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Named;
import org.overlapsave.model.Precision;
import org.overlapsave.sweep.Case;
import org.overlapsave.sweep.MethodName;
import org.overlapsave.sweep.Point;
import org.overlapsave.sweep.VariantName;

/** One point of a sweep, verified and then timed. The score is the host's time for a launch. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(value = 1, jvmArgsAppend = "--enable-native-access=ALL-UNNAMED")
@Warmup(iterations = 1, time = 1)
@Measurement(iterations = 1, time = 1)
@State(Scope.Thread)
public class PointBenchmark {

  @Param("c2c")
  public String variant;

  @Param("single")
  public String precision;

  @Param("2097152")
  public int signalLength;

  @Param("257")
  public int filterLength;

  @Param("32")
  public int filterCount;

  @Param("1")
  public int channelCount;

  @Param({"shared", "fft"})
  public String method;

  @Param("2048")
  public int convLength;

  @Param(Testbed.DEFAULT_DEVICE)
  public String device;

  /** A user's file, whose name is then a value for {@link #method}. */
  @Param("")
  public String kernel;

  /** A user's file STEP.cl, which makes c2c-STEP and r2r-STEP values for {@link #variant}. */
  @Param("")
  public String postFile;

  @Param("false")
  public boolean coldCache;

  private Testbed testbed;
  private Testbed.Loaded loaded;

  @Setup(Level.Trial)
  public void verify(BenchmarkParams params) {
    if (params.getThreads() != 1) {
      throw new InputException("a point has the device to itself; leave out -t");
    }
    testbed = Testbed.on(device);
    if (!kernel.isEmpty() || !postFile.isEmpty()) {
      testbed.use(Catalog.fromArguments(List.of(postFile, kernel)));
    }
    Case of =
        new Case(
            VariantName.parse(variant),
            Named.parse(Precision.class, precision),
            signalLength,
            filterLength,
            filterCount,
            channelCount);
    loaded = testbed.load(new Point(of, MethodName.parse(method), convLength));
  }

  @Setup(Level.Invocation)
  public void evict() {
    if (coldCache) {
      testbed.evictCache();
    }
  }

  @Benchmark
  public void convolve(DeviceClock clock, Control control) {
    long start = System.nanoTime();
    double ms = loaded.time();
    clock.add(control, ms, System.nanoTime() - start);
  }

  /**
   * Reports the mean time on the device's clock beside the score, with no profiler to be named.
   *
   * <p>JMH sums a counter of events over the iterations, but gives a counter of operations a time
   * for each, with raw data and an error like the score's. So this counts the runs that the device
   * alone would have fitted into the time that JMH measured.
   */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.OPERATIONS)
  public static class DeviceClock {
    private double totalMs;
    private double hostMs;
    private long runs;

    @Setup(Level.Iteration)
    public void reset() {
      totalMs = 0;
      hostMs = 0;
      runs = 0;
    }

    void add(Control control, double ms, long hostNanos) {
      if (control.startMeasurement && !control.stopMeasurement) {
        totalMs += ms;
        hostMs += hostNanos / 1e6;
        runs++;
      }
    }

    public double deviceMs() {
      return hostMs / (totalMs / runs);
    }
  }
}
