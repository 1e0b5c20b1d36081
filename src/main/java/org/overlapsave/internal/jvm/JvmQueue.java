package org.overlapsave.internal.jvm;

import java.nio.ByteBuffer;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.device.Found;
import org.overlapsave.internal.device.HitList;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.device.Queue;
import org.overlapsave.internal.device.Scratch;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.device.Spectra;
import org.overlapsave.internal.device.Stretches;
import org.overlapsave.internal.device.Sums;
import org.overlapsave.internal.host.Blocks;
import org.overlapsave.internal.plan.Feature;
import org.overlapsave.internal.plan.FilterRows;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.internal.plan.Tiler;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Post;
import org.overlapsave.model.Samples;

/** Does each piece of work at once, on all cores. */
final class JvmQueue implements Queue {
  private final Heap heap;
  private final long scratchLimit;
  private final Scratch<Memory> scratch;
  private final Products products = new Products();
  private Found found = new Found(new HitList(false), 0);

  JvmQueue(Device device, Heap heap, long scratchLimit) {
    this.heap = heap;
    this.scratchLimit = scratchLimit;
    this.scratch = Scratch.on(device);
  }

  @Override
  public Spectra prepare(Plan plan, FilterRows filters) {
    return new JvmSpectra(heap, plan, filters);
  }

  @Override
  public void write(ByteBuffer from, long pitch, Plane to, int rows, int count) {
    int size = to.type().bytes();
    Blocks.forEach(
        size,
        rows,
        count,
        (row, at, length) ->
            ((JvmMemory) to.memory())
                .write(
                    to.from(row, at).offset() * size,
                    length * size,
                    from,
                    index(from, row * pitch + at, size)));
  }

  @Override
  public void read(Plane from, int rows, int count, ByteBuffer to, long pitch) {
    int size = from.type().bytes();
    Blocks.forEach(
        size,
        rows,
        count,
        (row, at, length) ->
            ((JvmMemory) from.memory())
                .read(
                    from.from(row, at).offset() * size,
                    length * size,
                    to,
                    index(to, row * pitch + at, size)));
  }

  private static int index(ByteBuffer host, long sample, int size) {
    return Math.toIntExact(host.position() + sample * size);
  }

  @Override
  public void poison(Memory memory, long bytes) {
    int page = 1 << 16;
    Blocks.forEach(
        page,
        1,
        (int) Plan.ceilDiv(bytes, page),
        (row, at, pages) -> {
          long offset = (long) at * page;
          ((JvmMemory) memory).poison(offset, (int) Math.min((long) pages * page, bytes - offset));
        });
  }

  @Override
  public void convolve(Spectra spectra, Span span, Plane out, int channelRows) {
    JvmSpectra own = (JvmSpectra) spectra;
    Operation operation = own.plan().operation();
    Post post = operation.step().post();
    int parts = out.type().parts();
    run(
        own,
        span,
        (part, run) -> {
          double[] numbers = run.numbers();
          post.apply(numbers, run.start(), run.count(), run.parts());
          for (int i = 0; run.exponent() != 0 && i < run.count() * run.parts(); i++) {
            numbers[run.start() + i] =
                Math.scalb(numbers[run.start() + i], post.degree() * run.exponent());
          }
          int filter =
              operation.has(Feature.SCATTERED)
                  ? own.entry(run.spectrum()).row()
                  : part.row() + run.filter();
          int row = (part.channel() + run.channel()) * channelRows + filter;
          long index = out.from(row, part.position() + run.first()).offset() * parts;
          ((JvmMemory) out.memory())
              .put(
                  operation.precision(),
                  index,
                  run.count() * parts,
                  numbers,
                  run.start(),
                  run.parts() / parts);
        });
  }

  @Override
  public void detect(Spectra spectra, Span span, double[] thresholds, int capacity) {
    Detection detection = new Detection(spectra.plan().operation(), span, thresholds, capacity);
    run((JvmSpectra) spectra, span, detection::take);
    found = detection.found();
  }

  private void run(JvmSpectra spectra, Span span, BiConsumer<Tile, Segments.Run> taker) {
    Plan plan = spectra.plan();
    JvmMethod method = JvmMethod.of(plan);
    long bytes = Math.min(scratchLimit, method.wantedBytes(plan, span));
    for (Tile part : Tiler.byScratch(plan, span.size(), method.footprint(plan), bytes)) {
      Span within = span.part(part, plan.operation());
      method.run(new Segments(spectra, within, run -> taker.accept(part, run)), products, scratch);
    }
  }

  @Override
  public Found found() {
    return found;
  }

  @Override
  public void sum(Sums sums, double[] thresholds, int capacity) {
    found = HarmonicAdder.list(sums, thresholds, capacity);
  }

  @Override
  public Supplier<double[]> startPeaks(Plane plane, int rows, int length, Stretches stretches) {
    double[] peaks = new double[Math.multiplyExact(rows, stretches.count())];
    int parts = plane.type().parts();
    Blocks.forEach(
        plane.type().bytes(),
        peaks.length,
        (int) Math.min(length, stretches.width()),
        (stretch, at, count) -> {
          long start = stretches.start() + stretch % stretches.count() * stretches.step();
          long from = Math.max(0, start) + at;
          long to = Math.min(from + count, Math.min(length, start + stretches.width()));
          double[] numbers = new double[(int) Math.max(0, to - from) * parts];
          if (numbers.length > 0) {
            long index = plane.from(stretch / stretches.count(), from).offset() * parts;
            ((JvmMemory) plane.memory()).get(plane.type(), index, numbers.length, numbers, 0, 1);
          }
          double peak = 0;
          for (double number : numbers) {
            peak = Math.max(peak, Math.abs(number));
          }
          synchronized (peaks) {
            peaks[stretch] = Math.max(peaks[stretch], peak);
          }
        });
    return () -> peaks;
  }

  @Override
  public Samples applyStep(Operation operation, Samples y, int filter, long first) {
    throw new InputException("%s", JvmDevice.NO_USER_STEP);
  }

  @Override
  public double timed(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e6;
  }

  @Override
  public void finish() {
    // Nothing is ever pending.
  }

  @Override
  public void close() {
    products.clear();
    scratch.close();
  }
}
