package org.overlapsave.internal.jvm;

import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.ObjIntConsumer;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.device.Scratch;
import org.overlapsave.internal.host.Parallel;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.Method;
import org.overlapsave.model.Precision;

/** The two methods, with the scratch memory that one queue keeps between launches. */
final class Methods implements AutoCloseable {
  /** The points that a task transforms at least, so that handing it to a thread pays. */
  private static final int GRAIN = 1 << 14;

  /**
   * The plane of the {@code fft} method is fastest while it stays in the caches, unless that would
   * make each segment be transformed again for more filters.
   */
  private static final long PLANE_BYTES = Parallel.CORES * (4L << 20);

  /** Takes the product of a segment and a filter. */
  @FunctionalInterface
  private interface Product {
    void take(int transform, int row, double[] pairs);
  }

  private final Scratch plane;
  private final long scratchBytes;
  private final ConcurrentLinkedDeque<Workspace> idle = new ConcurrentLinkedDeque<>();

  Methods(Device device, long scratchBytes) {
    this.plane = new Scratch(device);
    this.scratchBytes = scratchBytes;
  }

  void run(Segments segments) {
    int rows = segments.span().filterCount();
    if (rows == 0 || segments.transforms() == 0) {
      return;
    }
    if (segments.plan().method() == Method.SHARED) {
      multiply(segments, 0, segments.transforms(), 0, rows, segments::inverse);
      return;
    }
    long each = segments.plan().spectrumBytes();
    long wanted = Math.max(PLANE_BYTES, Math.max(Parallel.CORES, rows) * each);
    int products = (int) Math.max(1, Math.min(scratchBytes, wanted) / each);
    int height = Math.min(rows, products);
    int width = Math.min(segments.transforms(), products / height);
    JvmMemory through = (JvmMemory) plane.atLeast(each * height * width);
    for (int t = 0; t < segments.transforms(); t += width) {
      for (int row = 0; row < rows; row += height) {
        int transforms = Math.min(width, segments.transforms() - t);
        batch(segments, through, t, transforms, row, Math.min(height, rows - row));
      }
    }
  }

  /** The {@code fft} method: all products go to the plane, then all come back. */
  private void batch(
      Segments segments, JvmMemory through, int first, int transforms, int firstRow, int rows) {
    Precision precision = segments.plan().job().precision();
    int parts = 2 * segments.plan().convLength();
    multiply(
        segments,
        first,
        transforms,
        firstRow,
        rows,
        (t, row, pairs) -> {
          long product = (long) (t - first) * rows + row - firstRow;
          through.put(precision, product * parts, parts, pairs, 0, 1);
        });
    forEach(
        segments.plan(),
        transforms * rows,
        1,
        (space, product) -> {
          through.get(precision, (long) product * parts, parts, space.product(), 0, 1);
          segments.inverse(first + product / rows, firstRow + product % rows, space.product());
        });
  }

  /** With few transforms, several threads repeat one so that each can take some of its filters. */
  private void multiply(
      Segments segments, int first, int transforms, int firstRow, int rows, Product product) {
    int wanted = (int) Plan.ceilDiv(Parallel.CORES * (rows < 32 ? 1L : 4L), transforms);
    int height = (int) Plan.ceilDiv(rows, wanted);
    int groups = (int) Plan.ceilDiv(rows, height);
    forEach(
        segments.plan(),
        transforms * groups,
        height + 1,
        (space, task) -> {
          int transform = first + task / groups;
          int from = firstRow + task % groups * height;
          segments.forward(transform, space.segment());
          for (int row = from; row < Math.min(from + height, firstRow + rows); row++) {
            int filter = segments.span().firstFilter() + row;
            segments.spectra().multiply(space.segment(), filter, space.product());
            product.take(transform, row, space.product());
          }
        });
  }

  private void forEach(Plan plan, int items, int transformsEach, ObjIntConsumer<Workspace> item) {
    int run = (int) Plan.ceilDiv(GRAIN, (long) plan.convLength() * transformsEach);
    Parallel.forEach(
        (int) Plan.ceilDiv(items, run),
        Workspace.threads(plan),
        task -> {
          Workspace space = idle.poll();
          if (space == null || space.segment().length != 2 * plan.convLength()) {
            space = Workspace.of(plan);
          }
          for (int i = task * run; i < Math.min(items, (task + 1) * run); i++) {
            item.accept(space, i);
          }
          idle.push(space);
        });
  }

  @Override
  public void close() {
    idle.clear();
    plane.close();
  }
}
