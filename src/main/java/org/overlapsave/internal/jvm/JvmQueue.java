package org.overlapsave.internal.jvm;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Supplier;
import org.overlapsave.internal.device.Found;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.device.Queue;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.device.Spectra;
import org.overlapsave.internal.host.Parallel;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.Precision;
import org.overlapsave.model.Samples;

/** Does each piece of work at once, on all cores. */
final class JvmQueue implements Queue {
  /** The bytes that one task copies. */
  private static final int BLOCK = 1 << 18;

  @FunctionalInterface
  private interface Block {
    void visit(int row, long offset, int length);
  }

  private final Heap heap;
  private final Methods methods;

  JvmQueue(Heap heap, Methods methods) {
    this.heap = heap;
    this.methods = methods;
  }

  @Override
  public Spectra prepare(Plan plan, List<Samples> filters) {
    return new JvmSpectra(heap, plan, filters);
  }

  @Override
  public void write(ByteBuffer from, Memory to, long offsetBytes) {
    forEachBlock(
        1,
        from.remaining(),
        (row, at, length) ->
            ((JvmMemory) to).write(offsetBytes + at, length, from, from.position() + (int) at));
  }

  @Override
  public void read(Plane from, int rows, int count, ByteBuffer to, long pitch) {
    long size = from.type().bytes();
    forEachBlock(
        rows,
        count * size,
        (row, at, length) -> {
          int start = Math.toIntExact(to.position() + row * pitch * size + at);
          ((JvmMemory) from.memory())
              .read(from.from(row, 0).offset() * size + at, length, to, start);
        });
  }

  @Override
  public void poison(Memory memory, long bytes) {
    forEachBlock(1, bytes, (row, at, length) -> ((JvmMemory) memory).poison(at, length));
  }

  private static void forEachBlock(int rows, long rowBytes, Block block) {
    int blocks = (int) Plan.ceilDiv(rowBytes, BLOCK);
    Parallel.forEach(
        rows * blocks,
        (int) Math.min(Parallel.CORES, rows * rowBytes / BLOCK),
        task -> {
          long at = (long) (task % blocks) * BLOCK;
          block.visit(task / blocks, at, (int) Math.min(BLOCK, rowBytes - at));
        });
  }

  @Override
  public void convolve(Spectra spectra, Span span, Plane out) {
    JvmMemory memory = (JvmMemory) out.memory();
    Precision precision = out.type().precision();
    int parts = out.type().parts();
    Segments.Output store =
        (row, sample, count, values, start, stride) -> {
          long index = out.from(row, sample).offset() * parts;
          memory.put(precision, index, count * parts, values, start, stride);
        };
    methods.run(new Segments((JvmSpectra) spectra, span, store));
  }

  @Override
  public Supplier<Found> detect(Spectra spectra, Span span, double[] thresholds, int capacity) {
    Detection detection = new Detection(spectra.plan().job().precision(), thresholds, capacity);
    methods.run(new Segments((JvmSpectra) spectra, span, detection));
    return detection::found;
  }

  @Override
  public double[] rescale(Plane plane, int count, int[] exponents) {
    JvmMemory memory = (JvmMemory) plane.memory();
    Precision precision = plane.type().precision();
    double[] peaks = new double[exponents.length];
    forEachBlock(
        exponents.length,
        (long) count * plane.type().bytes(),
        (row, at, length) -> {
          long index = plane.from(row, 0).offset() * plane.type().parts() + at / precision.bytes();
          double[] values = new double[length / precision.bytes()];
          memory.get(precision, index, values.length, values, 0, 1);
          double peak = 0;
          for (int i = 0; i < values.length; i++) {
            peak = Math.max(peak, Math.abs(values[i]));
            values[i] = Math.scalb(values[i], exponents[row]);
          }
          memory.put(precision, index, values.length, values, 0, 1);
          synchronized (peaks) {
            peaks[row] = Math.max(peaks[row], peak);
          }
        });
    return peaks;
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
    methods.close();
  }
}
