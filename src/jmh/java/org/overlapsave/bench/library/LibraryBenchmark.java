package org.overlapsave.bench.library;

import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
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
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.overlapsave.Choice;
import org.overlapsave.FilterBank;
import org.overlapsave.internal.discovery.Devices;

/**
 * The wall time of a warm call for each {@link Row}, verified before and after it is timed.
 *
 * <pre>
 * java -cp target/ols.jar org.openjdk.jmh.Main LibraryBenchmark -f 0 -p row=DEVICE_COMPLEX,STREAM
 * </pre>
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 1, time = 600, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 4, time = 200, timeUnit = TimeUnit.MILLISECONDS)
@Fork(1)
public class LibraryBenchmark {

  @Benchmark
  public void call(OnDevice onDevice) {
    onDevice.call.run();
  }

  /** An open bank and the call to make on it. */
  @State(Scope.Thread)
  public static class OpenBank {
    /** In a longer call, Java's share is too small for its compiler to matter. */
    private static final double SHORT_MS = 3;

    private static final Set<Route> WARM = EnumSet.noneOf(Route.class);

    @Param public Row row;

    /** As {@code --device}, or {@code default}. */
    @Param("default")
    public String device;

    /** The signal's length, or 0 for the row's own. */
    @Param("0")
    public int signalLength;

    FilterBank bank;
    Call call;

    @Nullable String selector() {
      return device.equals("default") ? null : device;
    }

    @Setup
    public void open() {
      Problem problem =
          Problem.of(selector(), signalLength == 0 ? row.size : row.size.withLength(signalLength));
      bank = row.goal.open(problem);
      call = row.route.call(bank, problem, row.goal);
      call.run().run();
      call.verify().run();
      warmUp();
      System.out.println(
          bank.device().name()
              + ", "
              + bank.lastChoice().map(Choice::toString).orElse("a bank for each call"));
    }

    /** JMH warms up for a time, but Java compiles a method after a number of calls. */
    private void warmUp() {
      if (Patience.ONCE.ms(call.run()) < SHORT_MS && WARM.add(row.route)) {
        Patience.WARM_UP.ms(call.run());
      }
    }

    @TearDown
    public void close() {
      try (FilterBank closing = bank) {
        call.verify().run();
      }
    }
  }

  /**
   * The kernels' time and the memory held, taken before each iteration. JMH adds a counter up over
   * iterations and forks, so each one reports its share of the mean.
   */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class OnDevice {
    private static final long REST_MILLIS = 150;
    private static final long SAMPLING_NANOS = 10_000_000;

    /** JMH would set the open up twice if the benchmark asked for it too. */
    Runnable call;

    private double millis;
    private double megabytes;

    @Setup(Level.Iteration)
    public void measure(OpenBank open, BenchmarkParams params) throws InterruptedException {
      // A card slows down under a steady load. The sweep times in bursts, and so does this.
      Thread.sleep(REST_MILLIS);
      call = open.call.run();
      double shares = params.getMeasurement().getCount() * Math.max(1.0, params.getForks());
      long start = System.nanoTime();
      double total = 0;
      int calls = 0;
      do {
        total += open.bank.timeKernels(call);
        calls++;
      } while (System.nanoTime() - start < SAMPLING_NANOS);
      millis = total / calls / shares;
      megabytes = Devices.select(open.selector()).allocatedBytes() / 1e6 / shares;
    }

    public double kernelMs() {
      return millis;
    }

    public double deviceMegabytes() {
      return megabytes;
    }
  }
}
