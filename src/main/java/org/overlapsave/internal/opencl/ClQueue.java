package org.overlapsave.internal.opencl;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Supplier;
import org.overlapsave.internal.device.Found;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.device.Queue;
import org.overlapsave.internal.device.Scratch;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.device.Spectra;
import org.overlapsave.internal.opencl.runtime.Build;
import org.overlapsave.internal.opencl.runtime.Calls;
import org.overlapsave.internal.opencl.runtime.Commands;
import org.overlapsave.internal.opencl.runtime.Stopwatch;
import org.overlapsave.internal.opencl.runtime.Transfers;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/** A queue of an OpenCL device, with the working memory of its kernels. */
final class ClQueue implements Queue {
  private static final int RESCALE_GROUP = 128;
  private static final int RESCALE_GROUPS_PER_UNIT = 16;

  final Commands commands;
  final Scratch plane;

  private final ClDevice device;
  private final long scratchLimit;
  private final HitBuffer hits;
  private final Stopwatch stopwatch;
  private boolean closed;

  ClQueue(ClDevice device, long scratchLimit) {
    this.device = device;
    this.scratchLimit = Math.min(scratchLimit, device.info().largestBufferBytes());
    this.commands = new Commands(device.context);
    this.plane = new Scratch(device);
    this.hits = new HitBuffer(device, commands);
    this.stopwatch = new Stopwatch(device, commands);
  }

  long scratchLimit() {
    return scratchLimit;
  }

  @Override
  public Spectra prepare(Plan plan, List<Samples> filters) {
    Route route = Route.of(plan, device.settings).orElseThrow();
    return ClSpectra.prepare(
        device.context, commands, route, Kernels.of(route, device.model), filters);
  }

  @Override
  public void write(ByteBuffer from, Memory to, long offsetBytes) {
    commands.transfers().write(from, to, offsetBytes);
  }

  @Override
  public void read(Plane from, int rows, int count, ByteBuffer to, long pitch) {
    long size = from.type().bytes();
    commands
        .transfers()
        .read(
            new Transfers.Block(
                from.memory(), from.offset() * size, from.pitch() * size, rows, count * size),
            to,
            pitch * size);
    commands.flush();
  }

  @Override
  public void poison(Memory memory, long bytes) {
    commands.fill(memory, bytes, -1);
  }

  @Override
  public void convolve(Spectra spectra, Span span, Plane out) {
    ClSpectra bank = (ClSpectra) spectra;
    bank.kernels().run(this, bank, span, new Output.Stored(out));
  }

  @Override
  public Supplier<Found> detect(Spectra spectra, Span span, double[] thresholds, int capacity) {
    ClSpectra bank = (ClSpectra) spectra;
    return hits.collect(
        bank.route().precision(),
        thresholds,
        capacity,
        output -> bank.kernels().run(this, bank, span, output));
  }

  @Override
  public double[] rescale(Plane rows, int count, int[] exponents) {
    Precision precision = rows.type().precision();
    long parts = rows.type().parts();
    int wanted = RESCALE_GROUPS_PER_UNIT * device.info().computeUnits() / exponents.length;
    int shares = (int) Math.max(1, Math.min(wanted, count * parts / RESCALE_GROUP));
    int groups = shares * exponents.length;
    ByteBuffer powers = Calls.direct(exponents.length * Integer.BYTES);
    powers.asIntBuffer().put(exponents);
    ByteBuffer found = Calls.direct(groups * precision.bytes());
    try (Memory in = device.allocate(powers.capacity());
        Memory out = device.allocate(found.capacity())) {
      commands.transfers().write(powers, in, 0);
      commands.launch(
          Build.of("rescale", precision).with("GROUP", RESCALE_GROUP),
          groups,
          RESCALE_GROUP,
          List.of(
              rows.memory(),
              rows.offset() * parts,
              rows.pitch() * parts,
              count * parts,
              shares,
              in,
              out));
      commands.transfers().read(out, found.capacity(), found);
      commands.finish();
    }
    Samples partial = Samples.of(SampleType.of(precision, false), found);
    double[] peaks = new double[exponents.length];
    for (int group = 0; group < groups; group++) {
      peaks[group / shares] = Math.max(peaks[group / shares], partial.re(group));
    }
    return peaks;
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
      try (plane;
          hits;
          stopwatch) {
        commands.close();
      }
    }
  }
}
