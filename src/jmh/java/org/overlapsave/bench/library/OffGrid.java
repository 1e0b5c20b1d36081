package org.overlapsave.bench.library;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;
import org.overlapsave.Choice;
import org.overlapsave.FilterBank;
import org.overlapsave.internal.check.Rig;
import org.overlapsave.internal.check.Trial;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Pinned;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.device.Queue;
import org.overlapsave.internal.discovery.Devices;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Planner;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.model.SampleType;

/**
 * Draws shapes from a seed, and times each through every interface against that interface's limit.
 * It prints a CSV row for each, after the answer has been verified.
 *
 * <pre>java -cp target/ols.jar org.overlapsave.bench.library.OffGrid SEED SHAPES [DEVICE]</pre>
 *
 * <p>The interface {@code choice} holds the plan that the library chose against the best of a sweep
 * over all plans, which is its limit.
 */
public final class OffGrid {
  private static final int RUNS = 5;

  /** Through fewer taps the noise is not normal enough to set a threshold for a few hits. */
  private static final int LEAST_SEARCHED_TAPS = 32;

  private static final long WARM_UP_NANOS = 60_000_000;
  private static final int STREAM_BLOCK = 1021;
  private static final int LINK_BYTES = 64 << 20;

  /** A sweep of plans and a process take far longer than the rest, so only some shapes get them. */
  private static final int SHAPES_PER_FULL = 5;

  /** The sweep leaves out plans that the cost model puts this many times above the best. */
  private static final double HOPELESS = 4;

  private final @Nullable String selector;
  private final Device device;
  private final Rig rig;
  private final double memoryBytesPerMs;
  private final double linkBytesPerMs;

  private OffGrid(@Nullable String selector, Device device, Rig rig) {
    this.selector = selector;
    this.device = device;
    this.rig = rig;
    this.memoryBytesPerMs = rig.writeBandwidth() / 1e3;
    try (Queue queue = device.queue(0);
        Memory memory = device.allocate(LINK_BYTES);
        Pinned pinned = device.pin(LINK_BYTES)) {
      int count = LINK_BYTES / Float.BYTES;
      ByteBuffer host = pinned.bytes();
      queue.poison(memory, LINK_BYTES);
      this.linkBytesPerMs =
          LINK_BYTES
              / wallMs(
                  () -> {
                    queue.read(new Plane(memory, SampleType.F32, 0, count), 1, count, host, count);
                    queue.finish();
                  });
    }
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    String selector = args.length > 2 ? args[2] : null;
    Device device = Devices.select(selector);
    SplittableRandom random = new SplittableRandom(Long.parseLong(args[0]));
    System.out.println(
        "interface,type,post,mode,channel_count,signal_length,filter_length,shortest_filter,"
            + "filter_count,decimation,method,conv_length,"
            + "ms,limit_ms,limit_share,device");
    try (Rig rig = new Rig(device)) {
      OffGrid bench = new OffGrid(selector, device, rig);
      System.err.printf(
          Locale.ROOT,
          "%s: memory %.0f GB/s, link %.1f GB/s%n",
          device.info().name(),
          bench.memoryBytesPerMs / 1e6,
          bench.linkBytesPerMs / 1e6);
      for (int i = 0; i < Integer.parseInt(args[1]); i++) {
        bench.measure(Dimensions.draw(random), (i + 1) % SHAPES_PER_FULL == 0);
      }
    }
  }

  private void measure(Dimensions shape, boolean full) throws IOException, InterruptedException {
    Problem problem = Problem.of(selector, shape);
    double in = (double) shape.channels() * shape.length() * shape.type().bytes();
    double sampleBytes = (double) shape.rows() * shape.operation().output().bytes();
    double out = sampleBytes * problem.outputLength();
    Choice choice;
    double stored;
    try (FilterBank bank = problem.open()) {
      Call call = Route.DEVICE.call(bank, problem);
      stored = verified(call, () -> median(() -> bank.timeKernels(call.run())));
      choice = bank.lastChoice().orElseThrow();
      print("device", shape, choice, stored, (in + out) / memoryBytesPerMs);
      // The link carries both directions at once.
      overLink("host", Route.ARRAYS, shape, bank, problem, Math.max(in, out));
    }
    if (shape.shortest() >= LEAST_SEARCHED_TAPS) {
      search(shape, problem, stored);
    }
    int kept = (int) Plan.ceilDiv(STREAM_BLOCK, shape.decimation());
    Problem block = Problem.of(selector, shape.withLength(kept * shape.decimation()));
    try (FilterBank bank = block.open()) {
      double bytes = Math.max(in / shape.length() * block.size().length(), kept * sampleBytes);
      overLink("stream", Route.STREAM, shape, bank, block, bytes);
    }
    if (full && shape.shortest() == shape.taps()) {
      sweep(shape, problem.outputLength(), choice);
    }
    if (full && shape.shortest() == shape.taps() && shape.channels() == 1) {
      try (CommandRun run = new CommandRun(problem, shape.operation().output())) {
        print("command", shape, choice, run.processMs(), run.diskMs());
      }
    }
  }

  private void search(Dimensions shape, Problem problem, double stored) {
    Problem search = new Problem(selector, shape.searched(), problem.channels(), problem.filters());
    try (FilterBank bank = search.open()) {
      // A search stores nothing, so the same job's stored output is the time to beat.
      Call call = Route.DETECT_DEVICE.call(bank, search);
      double ms = verified(call, () -> wallMs(call.run()));
      print("search", shape.searched(), bank.lastChoice().orElseThrow(), ms, stored);
    }
  }

  private void overLink(
      String name, Route route, Dimensions shape, FilterBank bank, Problem problem, double bytes) {
    Call call = route.call(bank, problem);
    double ms = verified(call, () -> wallMs(call.run()));
    print(name, shape, bank.lastChoice().orElseThrow(), ms, bytes / linkBytesPerMs);
  }

  private void sweep(Dimensions shape, int count, Choice choice) {
    Tile size = Tile.of(shape.channels(), shape.filters(), count);
    List<Plan> plans = Planner.rank(device, shape.operation(), size, null, 0);
    double hopeless = HOPELESS * device.cost(plans.get(0), size);
    double best = Double.POSITIVE_INFINITY;
    double chosen = Double.NaN;
    for (Plan plan : plans) {
      if (device.cost(plan, size) < hopeless && Rig.obstacle(device, plan, size).isEmpty()) {
        try (Trial trial = rig.trial(plan, size)) {
          trial.verify();
          double ms = median(trial::run);
          best = Math.min(best, ms);
          chosen = choice.equals(new Choice(plan.method(), plan.convLength())) ? ms : chosen;
        }
      }
    }
    print("choice", shape, choice, chosen, best);
  }

  private static double verified(Call call, DoubleSupplier timing) {
    call.run().run();
    double ms = timing.getAsDouble();
    call.verify().run();
    return ms;
  }

  private static double wallMs(Runnable call) {
    long end = System.nanoTime() + WARM_UP_NANOS;
    do {
      call.run();
    } while (System.nanoTime() < end);
    return median(
        () -> {
          long start = System.nanoTime();
          call.run();
          return (System.nanoTime() - start) / 1e6;
        });
  }

  private static double median(DoubleSupplier times) {
    return DoubleStream.generate(times).limit(RUNS).sorted().toArray()[RUNS / 2];
  }

  private void print(String name, Dimensions shape, Choice choice, double ms, double limitMs) {
    System.out.println(
        CSVFormat.RFC4180.format(
            name,
            shape.type().label(),
            shape.post().label(),
            shape.mode().label(),
            shape.channels(),
            shape.length(),
            shape.taps(),
            shape.shortest(),
            shape.filters(),
            shape.decimation(),
            choice.method().label(),
            choice.convLength(),
            String.format(Locale.ROOT, "%.5f", ms),
            String.format(Locale.ROOT, "%.5f", limitMs),
            String.format(Locale.ROOT, "%.3f", limitMs / ms),
            device.info().name()));
  }
}
