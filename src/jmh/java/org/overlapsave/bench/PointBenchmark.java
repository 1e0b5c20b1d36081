package org.overlapsave.bench;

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
import org.overlapsave.internal.discovery.Devices;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Method;
import org.overlapsave.model.Named;
import org.overlapsave.model.Precision;
import org.overlapsave.sweep.Case;
import org.overlapsave.sweep.Point;
import org.overlapsave.sweep.Variant;

/** One point of a sweep, verified and then timed. The score is the host's time for a launch. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(value = 1, jvmArgsAppend = "--enable-native-access=ALL-UNNAMED")
@Warmup(iterations = 1, time = 1)
@Measurement(iterations = 1, time = 1)
@State(Scope.Thread)
public class PointBenchmark {
  private static final String DEFAULT_DEVICE = "default";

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

  @Param({"shared", "fft"})
  public String method;

  @Param("2048")
  public int convLength;

  @Param(DEFAULT_DEVICE)
  public String device;

  @Param("false")
  public boolean coldCache;

  private Testbed testbed;
  private Testbed.Loaded loaded;

  @Setup(Level.Trial)
  public void verify(BenchmarkParams params) {
    if (params.getThreads() != 1) {
      throw new InputException("a point has the device to itself; leave out -t");
    }
    testbed =
        device.equals(DEFAULT_DEVICE)
            ? Testbed.current().orElseGet(() -> Testbed.on(Devices.select(null)))
            : Testbed.on(Devices.select(device));
    Case of =
        new Case(
            Named.parse(Variant.class, variant),
            Named.parse(Precision.class, precision),
            signalLength,
            filterLength,
            filterCount);
    loaded = testbed.load(new Point(of, Named.parse(Method.class, method), convLength));
  }

  @Setup(Level.Invocation)
  public void evict() {
    if (coldCache) {
      testbed.rig().evictCache();
    }
  }

  @Benchmark
  public void convolve(DeviceClock clock) {
    clock.add(loaded.time());
  }

  /** Reports the mean time on the device's clock beside the score. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class DeviceClock {
    private double totalMs;
    private long runs;
    private int iterations;

    @Setup(Level.Iteration)
    public void reset(BenchmarkParams params) {
      totalMs = 0;
      runs = 0;
      iterations = params.getMeasurement().getCount() * Math.max(1, params.getForks());
    }

    void add(double ms) {
      totalMs += ms;
      runs++;
    }

    /** JMH sums a counter over all iterations, so each gives its share of the mean. */
    public double deviceMs() {
      return totalMs / runs / iterations;
    }
  }
}
