package org.overlapsave.internal.run;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.device.Queue;
import org.overlapsave.internal.host.Blocks;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.OutputSink;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/** Stores every sample of each piece in a target. */
record Storing(Context context, Target target) implements Stage {
  /** Rows shorter than this make slow transfers and file writes, so the bank is cut instead. */
  private static final int LEAST_WIDTH = 1 << 14;

  /**
   * From here on, pinned output is cut along the filters. Whole rows cross the link faster than a
   * rectangle does, and the wait for the whole signal is short beside them.
   */
  static final int MANY_ROWS = 16;

  @Override
  public Cut cut(Plan plan, int rows, long position, long count) {
    if (target instanceof Target.Resident) {
      return new Cut(rows, Budget.whole(plan, Long.MAX_VALUE));
    }
    long samples = context.budget().stagedOutput(plan, (double) rows * count);
    long wanted =
        target instanceof Target.Direct && rows >= MANY_ROWS
            ? samples
            : Math.max(LEAST_WIDTH, context.budget().tileWidth(plan));
    long leastWidth = Math.min(Plan.aligned(count), Budget.whole(plan, wanted));
    int height = (int) Math.max(1, Math.min(rows, samples / leastWidth));
    boolean all = Plan.aligned(count) <= samples / height;
    return new Cut(height, all ? (int) count : Budget.whole(plan, samples / height));
  }

  @Override
  public Runnable start(Lane lane, Piece piece) {
    Queue queue = lane.queue();
    Plane plane = plane(lane, piece);
    context.clock().launch(queue, () -> queue.convolve(piece.spectra(), piece.span(), plane));
    undoShifts(queue, piece, plane);
    if (target instanceof Target.Host host) {
      return download(lane, piece, plane, host.sink());
    }
    if (target instanceof Target.Direct direct) {
      read(queue, piece, plane, direct);
    }
    return queue::finish;
  }

  private Plane plane(Lane lane, Piece piece) {
    if (target instanceof Target.Resident resident) {
      return resident.plane().from(piece.filter(), piece.position());
    }
    SampleType type = piece.spectra().plan().job().output();
    int pitch = (int) Plan.aligned(piece.count());
    return new Plane(lane.output(piece.rows() * pitch * type.bytes()), type, 0, pitch);
  }

  private void undoShifts(Queue queue, Piece piece, Plane plane) {
    Range range = context.range();
    if (piece.scale().peak() == 0) {
      return;
    }
    if (range.plain(piece.scale())) {
      context.extent().ordinary(piece.filter(), piece.rows());
      return;
    }
    int[] exponents = new int[piece.rows()];
    Arrays.setAll(exponents, row -> range.undo(piece.scale(), piece.filter() + row));
    double[] peaks = queue.rescale(plane, piece.count(), exponents);
    for (int row = 0; row < peaks.length; row++) {
      int filter = piece.filter() + row;
      context.extent().result(filter, range.undo(piece.scale(), filter, peaks[row]));
    }
  }

  /** The rows come with their padding, which makes them one plain transfer. */
  private static Runnable download(Lane lane, Piece piece, Plane plane, OutputSink sink) {
    int pitch = (int) plane.pitch();
    int total = piece.rows() * pitch;
    ByteBuffer bytes = lane.download(total * plane.type().bytes());
    Samples rows = Samples.of(plane.type(), bytes);
    lane.queue().read(plane, 1, total, bytes, total);
    return () -> {
      lane.queue().finish();
      Blocks.forEach(
          plane.type(),
          piece.rows(),
          piece.count(),
          (row, from, count) ->
              sink.write(
                  piece.filter() + row,
                  piece.position() + from,
                  rows.slice(row * pitch + from, count)));
    };
  }

  private static void read(Queue queue, Piece piece, Plane plane, Target.Direct to) {
    for (int row = 0; row < piece.rows(); ) {
      int filter = piece.filter() + row;
      int within = filter % to.height();
      int rows = Math.min(piece.rows() - row, to.height() - within);
      int offset = (within * to.pitch() + (int) piece.position()) * plane.type().bytes();
      ByteBuffer corner = to.blocks().get(filter / to.height()).duplicate().position(offset);
      queue.read(plane.from(row, 0), rows, piece.count(), corner, to.pitch());
      row += rows;
    }
  }
}
