package org.overlapsave.internal.opencl;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Supplier;
import org.overlapsave.internal.device.Found;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Pinned;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.device.Queue;
import org.overlapsave.internal.device.Scratch;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.device.Spectra;
import org.overlapsave.internal.device.Stretches;
import org.overlapsave.internal.device.Sums;
import org.overlapsave.internal.opencl.method.Builds;
import org.overlapsave.internal.opencl.method.ClMethod;
import org.overlapsave.internal.opencl.method.ClSpectra;
import org.overlapsave.internal.opencl.method.Output;
import org.overlapsave.internal.opencl.method.Workbench;
import org.overlapsave.internal.opencl.runtime.Build;
import org.overlapsave.internal.opencl.runtime.Calls;
import org.overlapsave.internal.opencl.runtime.Commands;
import org.overlapsave.internal.opencl.runtime.Stopwatch;
import org.overlapsave.internal.opencl.runtime.Transfers;
import org.overlapsave.internal.opencl.screen.ScreenBuffers;
import org.overlapsave.internal.plan.Feature;
import org.overlapsave.internal.plan.FilterRows;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.internal.plan.Tiler;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/** A queue of an OpenCL device, with the working memory of its kernels. */
public final class ClQueue implements Queue {
  /** A copy this large is started at once, while the host works out what follows it. */
  private static final int EAGER_BYTES = 1 << 20;

  private static final int DOUBLED_KEY_BYTES = 1 << 20;

  private final ClDevice device;
  private final Commands commands;
  private final Workbench bench;
  private final HitBuffer hits;
  private final Stopwatch stopwatch;
  private final SumsKernel sumsKernel;
  private final Scratch<Memory> stepSamples;
  private final Scratch<Memory> stepResults;
  private final Scratch<Pinned> peakKeys;
  private boolean closed;

  ClQueue(ClDevice device, long scratchLimit, long mostGroups) {
    this.device = device;
    this.commands = new Commands(device.context);
    this.bench = new Workbench(device, commands, scratchLimit, mostGroups);
    this.stepSamples = Scratch.on(device);
    this.stepResults = Scratch.on(device);
    this.peakKeys = Scratch.pinned(device, DOUBLED_KEY_BYTES);
    this.hits = new HitBuffer(device, commands);
    this.stopwatch = new Stopwatch(device, commands);
    this.sumsKernel = new SumsKernel(bench, bench.scratchLimit());
  }

  /** {@return what a method that is none of the device's own prepares its filters with} */
  public Workbench workbench() {
    return bench;
  }

  @Override
  public Spectra prepare(Plan plan, FilterRows filters) {
    return device.admitted(plan).prepare(bench, filters);
  }

  @Override
  public void write(ByteBuffer from, long pitch, Plane to, int rows, int count) {
    commands.transfers().write(from, pitch * to.type().bytes(), block(to, rows, count));
    if ((long) rows * count * to.type().bytes() >= EAGER_BYTES) {
      commands.flush();
    }
  }

  @Override
  public void read(Plane from, int rows, int count, ByteBuffer to, long pitch) {
    commands.transfers().read(block(from, rows, count), to, pitch * from.type().bytes());
    commands.flush();
  }

  private static Transfers.Block block(Plane plane, int rows, int count) {
    long size = plane.type().bytes();
    return new Transfers.Block(
        plane.memory(), plane.offset() * size, plane.pitch() * size, rows, count * size);
  }

  @Override
  public void poison(Memory memory, long bytes) {
    commands.fill(memory, bytes, -1);
  }

  @Override
  public void convolve(Spectra spectra, Span span, Plane out, int channelRows) {
    boolean scattered = spectra.plan().operation().has(Feature.SCATTERED);
    launch((ClSpectra) spectra, false, span, new Output.Stored(out, channelRows, scattered));
  }

  @Override
  public void detect(Spectra spectra, Span span, double[] thresholds, int capacity) {
    search(spectra, false, span, thresholds, capacity);
  }

  @Override
  public void screen(Spectra spectra, Span span, double[] thresholds, int capacity) {
    search(spectra, true, span, thresholds, capacity);
  }

  @Override
  public double redone() {
    return ScreenBuffers.of(bench).redone();
  }

  private void search(
      Spectra spectra, boolean screened, Span span, double[] thresholds, int capacity) {
    launch(
        (ClSpectra) spectra,
        screened,
        span,
        hits.open(spectra.plan().operation(), span, thresholds, capacity));
    hits.fetch();
  }

  private void launch(ClSpectra spectra, boolean screened, Span span, Output output) {
    ClMethod method = screened ? spectra.method() : spectra.method().exact();
    Plan plan = method.plan();
    if (span.scale().scaled()) {
      device.admitScaled(method);
    }
    for (Tile part : Tiler.byScratch(plan, span.size(), method.footprint(), bench.scratchLimit())) {
      method.launch(bench, spectra, span.part(part, plan.operation()), output.part(part));
    }
  }

  @Override
  public Found found() {
    return hits.found();
  }

  @Override
  public void sum(Sums sums, double[] thresholds, int capacity) {
    device.admitSums(sums.harmonics(), sums.precision());
    sumsKernel.launch(sums, hits.open(sums.precision(), thresholds, capacity));
    hits.fetch();
  }

  @Override
  public Supplier<double[]> startPeaks(Plane plane, int rows, int length, Stretches stretches) {
    Precision precision = plane.type().precision();
    device.admitPeaks(precision);
    int count = Math.multiplyExact(rows, stretches.count());
    int bytes = Math.multiplyExact(count, Integer.BYTES);
    ByteBuffer keys = peakKeys.atLeast(bytes).bytes();
    commands.transfers().read(bench.peaks(plane, rows, length, stretches), bytes, keys);
    commands.flush();
    return () -> {
      commands.finish();
      double[] peaks = new double[count];
      for (int i = 0; i < count; i++) {
        int key = keys.getInt(i * Integer.BYTES);
        peaks[i] =
            precision == Precision.SINGLE
                ? Float.intBitsToFloat(key)
                : Double.longBitsToDouble((long) key << Integer.SIZE);
      }
      return peaks;
    };
  }

  /** {@return the build of apply_step.cl} */
  static Build stepBuild(Operation operation) {
    Builds options = new Builds(operation, false, false);
    return options.processing(options.onDevice(Build.of("apply_step", operation.precision())));
  }

  @Override
  public Samples applyStep(Operation operation, Samples y, int filter, long first) {
    SampleType type = SampleType.of(operation.precision(), true);
    int count = y.length() - 2 * operation.step().reach();
    ByteBuffer samples = Calls.direct(y.length() * type.bytes());
    ByteBuffer results = Calls.direct(count * operation.output().bytes());
    y.copyTo(Samples.of(type, samples));
    Memory in = stepSamples.atLeast(samples.capacity());
    Memory out = stepResults.atLeast(results.capacity());
    commands.transfers().write(samples, in, 0);
    commands.launch(stepBuild(operation), count, 1, List.of(in, filter, first, out));
    commands.transfers().read(out, results.capacity(), results);
    commands.finish();
    return Samples.of(operation.output(), results);
  }

  @Override
  public double timed(Runnable work) {
    return stopwatch.time(work);
  }

  @Override
  public void finish() {
    commands.finish();
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      try (sumsKernel;
          bench;
          hits;
          stepSamples;
          stepResults;
          peakKeys;
          stopwatch) {
        commands.close();
      }
    }
  }
}
