package org.overlapsave.bench;

import java.io.OutputStream;
import java.io.PrintStream;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormat;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.openjdk.jmh.util.ListStatistics;
import org.openjdk.jmh.util.Statistics;
import org.overlapsave.internal.device.Device;
import org.overlapsave.model.DeviceException;
import org.overlapsave.model.DeviceInfo.Kind;
import org.overlapsave.sweep.Point;

/**
 * Verifies, warms up and times points in this JVM. JMH cannot end a run when its error is small
 * enough, so a point is timed in rounds, each one a single-shot batch of {@link PointBenchmark}.
 */
final class Sampler implements AutoCloseable {
  /** A GPU that has had no work for this long may be at its idle clocks. */
  private static final double GPU_PAUSE_MS = 500;

  private static final double GPU_SPIN_UP_MS = 100;
  private static final double FIRST_JIT_MS = 1000;
  private static final double JIT_MS = 200;

  private static final OutputFormat SILENT =
      OutputFormatFactory.createFormatInstance(
          new PrintStream(OutputStream.nullOutputStream()), VerboseMode.SILENT);

  private final Kind kind;
  private final Sampling sampling;
  private final Testbed testbed;
  private final Set<List<Object>> compiledPaths = new HashSet<>();
  private boolean jmhLoaded;
  private double lastBusyMs;

  Sampler(Device device, Sampling sampling) {
    this.kind = device.info().kind();
    this.sampling = sampling;
    this.testbed = Testbed.on(device);
  }

  /** {@return the bytes a second that the device can write} */
  double writeBandwidth() {
    double end = nowMs() + (kind == Kind.GPU ? GPU_SPIN_UP_MS : 0);
    double best = 0;
    do {
      best = Math.max(best, testbed.rig().writeBandwidth());
    } while (nowMs() < end);
    return best;
  }

  Timing measure(Point point) {
    try {
      Testbed.Loaded loaded = testbed.load(point);
      warmUp(loaded);
      return sample(loaded);
    } finally {
      lastBusyMs = nowMs();
      testbed.unload();
    }
  }

  private void warmUp(Testbed.Loaded loaded) {
    Point point = loaded.point();
    if (!jmhLoaded) {
      // Loading JMH's classes would otherwise idle the device and spend the first point's budget.
      runJmh(point, 1);
      loaded.deviceMs().clear();
      jmhLoaded = true;
      lastBusyMs = Double.NEGATIVE_INFINITY;
    }
    double ms = 0;
    if (kind == Kind.GPU && nowMs() - lastBusyMs > GPU_PAUSE_MS) {
      ms = GPU_SPIN_UP_MS;
    } else if (kind == Kind.JVM
        && compiledPaths.add(
            List.of(
                point.of().variant(),
                point.of().precision(),
                point.method(),
                point.convLength()))) {
      ms = compiledPaths.size() == 1 ? FIRST_JIT_MS : JIT_MS;
    }
    double end = nowMs() + ms;
    do {
      loaded.trial().run();
    } while (nowMs() < end);
  }

  private Timing sample(Testbed.Loaded loaded) {
    double start = nowMs();
    double hostMs = 0;
    int batch = Sampling.LEAST_RUNS;
    while (true) {
      hostMs += runJmh(loaded.point(), batch);
      Statistics times =
          new ListStatistics(loaded.deviceMs().stream().mapToDouble(ms -> ms).toArray());
      int runs = (int) times.getN();
      double error = times.getMeanErrorAt(Sampling.CONFIDENCE);
      Timing timing = new Timing(times.getMean(), error, hostMs / runs, runs, loaded.relError());
      double spentMs = nowMs() - start;
      if (timing.converged() || spentMs >= sampling.budgetMs()) {
        return timing;
      }
      // The error falls with the root of the runs. A few runs overstate it, so grow with care.
      double excess = error / (Sampling.TARGET_ERROR * timing.deviceMs());
      double needed = Math.min(runs * (excess * excess - 1), 8.0 * runs);
      double affordable = (sampling.budgetMs() - spentMs) * runs / spentMs;
      batch = Math.max(1, (int) Math.ceil(Math.min(Math.max(needed, runs / 2.0), affordable)));
    }
  }

  /** {@return JMH's score: the host's milliseconds for the whole batch} */
  private double runJmh(Point point, int batch) {
    Options options =
        new OptionsBuilder()
            .include(PointBenchmark.class.getName())
            .mode(Mode.SingleShotTime)
            .forks(0)
            .jvmArgs()
            .warmupIterations(0)
            .measurementIterations(1)
            .measurementBatchSize(batch)
            .shouldFailOnError(true)
            .param("variant", point.of().variant().label())
            .param("precision", point.of().precision().label())
            .param("signalLength", String.valueOf(point.of().signalLength()))
            .param("filterLength", String.valueOf(point.of().filterLength()))
            .param("filterCount", String.valueOf(point.of().filterCount()))
            .param("method", point.method().label())
            .param("convLength", String.valueOf(point.convLength()))
            .param("coldCache", String.valueOf(sampling.coldCache()))
            .build();
    try {
      return new Runner(options, SILENT).run().iterator().next().getPrimaryResult().getScore();
    } catch (RunnerException e) {
      // JMH hangs what the benchmark threw on the cause, as a suppressed exception.
      Throwable cause = e.getCause() == null ? e : e.getCause();
      Throwable[] thrown = cause.getSuppressed();
      throw new DeviceException("%s", Worker.describe(thrown.length > 0 ? thrown[0] : cause));
    }
  }

  private static double nowMs() {
    return System.nanoTime() / 1e6;
  }

  @Override
  public void close() {
    testbed.close();
  }
}
