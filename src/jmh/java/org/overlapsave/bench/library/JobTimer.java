package org.overlapsave.bench.library;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.overlapsave.Choice;
import org.overlapsave.FilterBank;
import org.overlapsave.Hits;
import org.overlapsave.SampleBuffer;
import org.overlapsave.Search;
import org.overlapsave.internal.check.Rig;
import org.overlapsave.internal.check.Trial;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Planner;
import org.overlapsave.internal.plan.Tile;

/** Times one job through each {@link Interface}, and verifies every answer. */
final class JobTimer implements AutoCloseable {
  private static final int STREAM_BLOCK = 1021;

  /** The sweep leaves out plans that the cost model puts this many times above the best. */
  private static final double HOPELESS = 4;

  /** What the jobs on a device share. */
  record Station(@Nullable String selector, Device device, Rig rig, PythonProcess python) {}

  /** The bytes a millisecond that the device writes to its memory, and sends to the host. */
  record Speeds(double memory, double link) {}

  /** {@code choice} is that of the latest call from Java. */
  record Result(Choice choice, double ms, double limitMs) {}

  private final Station station;
  private final Speeds speeds;
  private final Patience patience;
  private final boolean search;
  private final Dimensions size;
  private final Problem problem;
  private @Nullable Result device;
  private @Nullable Result host;
  private @Nullable JobFiles files;

  JobTimer(Station station, Speeds speeds, DrawnJob job, Patience patience) {
    this.station = station;
    this.speeds = speeds;
    this.patience = patience;
    this.search = job.search();
    this.size = job.size();
    this.problem = Problem.of(station.selector, size);
  }

  boolean applies(Interface way) {
    return switch (way) {
      case SCREEN -> search && station.device.screens();
      case STREAM -> !search;
      case CHOICE -> !search && size.shortest() == size.taps();
      default -> true;
    };
  }

  Result time(Interface way) throws IOException, InterruptedException {
    return switch (way) {
      case DEVICE -> device();
      case SCREEN -> screen();
      case HOST -> host();
      case STREAM -> stream();
      case CHOICE -> choice();
      case PYTHON -> {
        double ms = station.python.ms(files().arguments(), patience);
        files().verify();
        yield new Result(host().choice, ms, host().ms);
      }
      case COMMAND -> {
        double ms = files().commandMs();
        double diskMs = files().diskMs();
        files().verify();
        yield new Result(host().choice, ms, Math.max(host().ms, diskMs));
      }
    };
  }

  private Result device() {
    if (device == null) {
      double limit = (size.signalBytes() + outputBytes()) / speeds.memory;
      device = call(search ? Route.DETECT_DEVICE : Route.DEVICE, problem, limit);
    }
    return device;
  }

  private Result host() {
    if (host == null) {
      double limit = Math.max(linkMs(), device().ms);
      host = call(search ? Route.DETECT_ARRAY : Route.ARRAYS, problem, limit);
    }
    return host;
  }

  private Result stream() {
    int kept = (int) Plan.ceilDiv(STREAM_BLOCK, size.decimation());
    Problem block = Problem.of(station.selector, size.withLength(kept * size.decimation()));
    double bytes = Math.max(block.size().signalBytes(), kept * frameBytes());
    return call(Route.STREAM, block, bytes / speeds.link);
  }

  private Result call(Route route, Problem of, double limitMs) {
    try (FilterBank bank = of.open()) {
      Call call = route.call(bank, of);
      call.run().run();
      double ms =
          route == Route.DEVICE
              ? patience.medians(() -> bank.timeKernels(call.run()))[0]
              : patience.ms(call.run());
      Choice choice = bank.lastChoice().orElseThrow();
      call.verify().run();
      return new Result(choice, ms, limitMs);
    }
  }

  private Result screen() {
    try (FilterBank with = problem.open();
        FilterBank without = problem.builder().screen(false).open()) {
      SampleBuffer signal = Route.DETECT_DEVICE.holding(with, problem);
      ThresholdSearch plain = new ThresholdSearch(problem);
      Search wanted = plain.search();
      Hits exact = without.detect(signal, wanted);
      plain.verify(exact);
      Runnable compare =
          () ->
              Problem.require(
                  with.detect(signal, wanted).equals(exact), "the screen changes the hits");
      compare.run();
      double[] ms =
          patience.medians(
              Patience.wall(() -> with.detect(signal, wanted)),
              Patience.wall(() -> without.detect(signal, wanted)));
      compare.run();
      return new Result(with.lastChoice().orElseThrow(), ms[0], ms[1]);
    }
  }

  private Result choice() {
    Choice choice = device().choice;
    Device on = station.device;
    Tile tile = Tile.of(size.channels(), size.filters(), problem.outputLength());
    List<Plan> plans = Planner.rank(on, size.operation(), tile, null, 0);
    double hopeless = HOPELESS * on.cost(plans.get(0), tile);
    double best = Double.POSITIVE_INFINITY;
    double chosen = Double.NaN;
    for (Plan plan : plans) {
      if (on.cost(plan, tile) < hopeless && Rig.obstacle(on, plan, tile).isEmpty()) {
        try (Trial trial = station.rig.trial(plan, tile)) {
          trial.verify();
          double ms = patience.medians(trial::run)[0];
          best = Math.min(best, ms);
          chosen = choice.equals(new Choice(plan.method(), plan.convLength())) ? ms : chosen;
        }
      }
    }
    return new Result(choice, chosen, best);
  }

  /** {@return the bytes of one output sample in every row} */
  private double frameBytes() {
    return (double) size.rows() * size.operation().output().bytes();
  }

  private double outputBytes() {
    return frameBytes() * problem.outputLength();
  }

  /** The link carries both directions at once. */
  private double linkMs() {
    return Math.max(size.signalBytes(), search ? 0 : outputBytes()) / speeds.link;
  }

  private JobFiles files() throws IOException {
    if (files == null) {
      files = new JobFiles(problem, search ? new ThresholdSearch(problem) : null);
    }
    return files;
  }

  @Override
  public void close() throws IOException {
    if (files != null) {
      files.close();
    }
  }
}
