package org.overlapsave.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.overlapsave.analysis.Estimate;
import org.overlapsave.internal.device.Device;
import org.overlapsave.model.DeviceInfo.Kind;
import org.overlapsave.model.InputException;
import org.overlapsave.sweep.Point;

/** Verifies, warms up and times the points of the grid and of the rounds, with JMH. */
final class Sampler implements AutoCloseable {
  private final Kind kind;
  private final Sampling sampling;
  private final Testbed testbed;
  private boolean jmhLoaded;

  Sampler(Device device, Catalog catalog, Sampling sampling) {
    this.kind = device.info().kind();
    this.sampling = sampling;
    this.testbed = Testbed.on(device);
    testbed.use(catalog);
  }

  /** Returns the compiler's complaint about the user's code in a point, or nothing. */
  String buildError(Point point) {
    try {
      testbed.load(point);
      return "";
    } catch (InputException e) {
      return String.valueOf(e.getMessage());
    } finally {
      testbed.unload();
    }
  }

  /** {@return the milliseconds that it took to build and check the kernels of a point} */
  double admit(Point point) {
    return testbed.admit(point);
  }

  /** {@return the bytes a second that the device can write} */
  double writeBandwidth() {
    return testbed.writeBandwidth();
  }

  /**
   * Times a point of the grid. JMH cannot end a run when its error is small enough, so the point is
   * timed in growing batches, each one a run of {@link PointBenchmark}.
   */
  Timing measure(Point point) {
    try {
      Testbed.Loaded loaded = testbed.load(point);
      if (!jmhLoaded) {
        // Loading JMH's classes would otherwise idle the device and spend the first point's budget.
        runJmh(point, 1);
        loaded.deviceMs().clear();
        jmhLoaded = true;
      }
      return sample(loaded, sampling.firstRuns(testbed.warmUp()));
    } finally {
      testbed.unload();
    }
  }

  /**
   * Times the points of a batch.
   *
   * @param early hears each timing but the last, as it is taken
   * @return the last timing, once JMH has ended without an error
   */
  Timing measure(Batch batch, Consumer<Timing> early) {
    if (batch.runs() != Batch.SAMPLED) {
      return round(batch, early);
    }
    int last = batch.points().size() - 1;
    batch.points().subList(0, last).forEach(point -> early.accept(measure(point)));
    return measure(batch.points().get(last));
  }

  /**
   * Times each point in an iteration of {@link RoundBenchmark}. On {@code jvm} that is a JMH fork,
   * since there the JIT's choices are part of what varies.
   */
  private Timing round(Batch batch, Consumer<Timing> early) {
    ChainedOptionsBuilder options =
        SingleShots.of(RoundBenchmark.class, batch.runs(), sampling)
            .measurementIterations(batch.points().size())
            .addProfiler(RoundBenchmark.DeviceTimes.class.getName())
            .param("points", batch.pointsAsText());
    if (kind == Kind.JVM) {
      options.forks(1).param("device", kind.label());
    }
    List<Timing> timings = new ArrayList<>();
    try {
      SingleShots.run(
          options,
          iteration -> {
            timings.add(RoundBenchmark.timing(iteration, batch.runs()));
            if (timings.size() < batch.points().size()) {
              early.accept(timings.get(timings.size() - 1));
            }
          });
    } finally {
      testbed.unload();
    }
    return timings.get(batch.points().size() - 1);
  }

  private Timing sample(Testbed.Loaded loaded, int firstRuns) {
    double start = Testbed.nowMs();
    double hostMs = 0;
    int batch = firstRuns;
    while (true) {
      hostMs += runJmh(loaded.point(), batch);
      int runs = loaded.deviceMs().size();
      Estimate time = Estimate.mean(loaded.times());
      Timing timing =
          new Timing(time.value(), time.error(), hostMs / runs, runs, loaded.relError());
      double spentMs = Testbed.nowMs() - start;
      if (timing.converged() || spentMs >= sampling.budgetMs()) {
        return timing;
      }
      // The error falls with the root of the runs. A few runs overstate it, so grow with care.
      double excess = time.noise() / Sampling.TARGET_ERROR;
      double needed = Math.min(runs * (excess * excess - 1), 4.0 * runs);
      double affordable = (sampling.budgetMs() - spentMs) * runs / spentMs;
      batch = Math.max(1, (int) Math.ceil(Math.min(Math.max(needed, runs / 2.0), affordable)));
    }
  }

  private double runJmh(Point point, int batch) {
    ChainedOptionsBuilder options = SingleShots.of(PointBenchmark.class, batch, sampling).jvmArgs();
    point.parameters().forEach(options::param);
    return SingleShots.run(options, iteration -> {});
  }

  @Override
  public void close() {
    testbed.close();
  }
}
