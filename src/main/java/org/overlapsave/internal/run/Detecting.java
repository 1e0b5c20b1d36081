package org.overlapsave.internal.run;

import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.overlapsave.internal.device.Found;
import org.overlapsave.internal.device.Queue;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.Precision;

/**
 * Gives the hits of each piece to a selection, each filter's in the order of their samples. A piece
 * with more hits than the buffer holds is run again with a larger buffer, and at last in parts so
 * small that every sample may be a hit.
 */
final class Detecting implements Stage {
  private static final int FIRST_CAPACITY = 1 << 14;
  private static final int GROWTH = 8;
  private static final int HIT_BYTES = 16;

  /** A sort key is a sample's place in its piece, followed by its index among the hits. */
  private static final int INDEX_BITS = 20;

  private static final long MOST_SAMPLES = 1L << (Long.SIZE - 2 - INDEX_BITS);

  private final Context context;
  private final Selection selection;
  private final long origin;
  private final int mostCapacity;
  private int capacity;

  /** {@code origin} is the number that the window's first sample has in the output. */
  Detecting(Context context, Selection selection, long origin) {
    this.context = context;
    this.selection = selection;
    this.origin = origin;
    // Half of the slot, since a device keeps a count beside its hits.
    mostCapacity = (int) Math.min(1 << INDEX_BITS, context.budget().slot() / 2 / HIT_BYTES);
    capacity = Math.min(mostCapacity, FIRST_CAPACITY);
  }

  /**
   * A search for the K largest starts with a small piece and widens, so that each piece meets a
   * threshold that those before it have raised.
   */
  @Override
  public Cut cut(Plan plan, int rows, long position, long count) {
    int widest = Budget.whole(plan, MOST_SAMPLES / rows);
    long probe = Math.max(FIRST_CAPACITY / 2, 2L * selection.top()) / rows + 1;
    long width = Math.max(probe, Math.min(widest, origin + position) * GROWTH);
    if (selection.top() == 0 || width >= widest) {
      return new Cut(rows, widest);
    }
    return new Cut(rows, width < plan.stride() ? (int) width : Budget.whole(plan, width));
  }

  @Override
  public Runnable start(Lane lane, Piece piece) {
    Supplier<Found> found = launch(lane.queue(), piece);
    if (selection.top() > 0) {
      // The next piece needs this one's threshold more than it needs an early start.
      collect(lane.queue(), piece, found.get());
      return () -> {};
    }
    return () -> collect(lane.queue(), piece, found.get());
  }

  private Supplier<Found> launch(Queue queue, Piece piece) {
    double[] thresholds = new double[piece.rows()];
    Arrays.setAll(thresholds, row -> threshold(piece, piece.filter() + row));
    AtomicReference<Supplier<Found>> found = new AtomicReference<>();
    context
        .clock()
        .launch(
            queue,
            () -> found.set(queue.detect(piece.spectra(), piece.span(), thresholds, capacity)));
    return Objects.requireNonNull(found.get());
  }

  /** Rounds up, so that a tie just below a raised threshold stays on the device. */
  private double threshold(Piece piece, int filter) {
    Precision precision = piece.spectra().plan().job().precision();
    double wanted = selection.threshold(filter);
    double scaled = Math.scalb(wanted, -context.range().undo(piece.scale(), filter));
    if (wanted > 0) {
      scaled = Math.max(scaled, Extent.smallest(precision));
    }
    if (precision == Precision.DOUBLE) {
      return scaled;
    }
    return (float) scaled < scaled ? Math.nextUp((float) scaled) : (float) scaled;
  }

  private void collect(Queue queue, Piece piece, Found first) {
    Found found = first;
    while (!found.complete() && capacity < mostCapacity) {
      capacity = Math.min(mostCapacity, capacity * GROWTH);
      found = launch(queue, piece).get();
    }
    if (found.complete()) {
      offer(piece, found);
      return;
    }
    Plan plan = piece.spectra().plan();
    int width =
        Math.min(Math.min(capacity, piece.count()), Budget.whole(plan, capacity / piece.rows()));
    int height = capacity / width;
    for (int sample = 0; sample < piece.count(); sample += width) {
      for (int row = 0; row < piece.rows(); row += height) {
        Piece part = piece.part(row, height, sample, width);
        offer(part, launch(queue, part).get());
      }
    }
  }

  private void offer(Piece piece, Found found) {
    long[] keys = new long[found.samples().length];
    for (int i = 0; i < keys.length; i++) {
      long place = (long) found.filters()[i] * piece.count() + found.samples()[i];
      keys[i] = place << INDEX_BITS | i;
    }
    Arrays.sort(keys);
    for (long key : keys) {
      int i = (int) key & ((1 << INDEX_BITS) - 1);
      int filter = piece.filter() + found.filters()[i];
      double value = context.range().undo(piece.scale(), filter, found.values()[i]);
      selection.offer(filter, origin + piece.position() + found.samples()[i], value);
    }
  }
}
