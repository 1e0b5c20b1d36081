package org.overlapsave.internal.search;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.overlapsave.internal.device.Harmonics;
import org.overlapsave.internal.device.HitList;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.device.Sums;
import org.overlapsave.internal.plan.Bank;
import org.overlapsave.internal.plan.Feature;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.internal.run.Launch;
import org.overlapsave.internal.run.Slot;
import org.overlapsave.model.Precision;

/**
 * One try at listing the hits of a launch on the device.
 *
 * @param peak no segment of the launch has a higher one
 * @param doubtful whether rounding may decide what is a hit, so that direct sums must settle them
 */
record Listing(Launch launch, double peak, boolean doubtful) {
  /** The least statistic that is wanted of a row of output, from a sample on. */
  @FunctionalInterface
  interface Bar {
    double at(int row, long sample);
  }

  /** What is known of one of the launch's rows: its place in the output, and where it ends. */
  private record RowPlace(int row, int outputRow, long length) {}

  private static final int REMEMBERED_ROWS = 1 << 12;

  /** {@return whether the results are stored on the device and then looked through} */
  boolean stored() {
    return !launch.job().operation().has(Feature.DETECT);
  }

  Precision precision() {
    return launch.job().operation().precision();
  }

  Listing part(Tile tile) {
    return new Listing(launch.part(tile), peak, doubtful);
  }

  /** Queues the kernels. Stored results that cannot matter to the peaks stay on the device. */
  void start(Slot slot, Searches searches, Bar bar, Neighbourhood peaks) {
    Span span = launch.span();
    double[] thresholds = thresholds(searches.rounding, bar);
    int capacity = searches.capacity.hits(launch.tile().volume());
    if (!stored()) {
      slot.detect(launch, thresholds, capacity);
      return;
    }
    Plane plane = slot.output(launch);
    slot.convolve(launch, plane, span.filters());
    slot.sum(
        new Sums(
            Harmonics.ONE,
            List.of(plane),
            span.filters(),
            1,
            span.size(),
            span.filterStep(),
            doubtful ? 0 : peaks.width(),
            peaks.wholeChannel()),
        thresholds,
        capacity);
  }

  /** Channels that share filters share thresholds too; the first channel's are the lowest. */
  private double[] thresholds(Rounding rounding, Bar bar) {
    Bank bank = launch.job().group().bank();
    double[] thresholds = new double[launch.span().filterCount()];
    for (int i = 0; i < thresholds.length; i++) {
      int row = launch.outputRow(i);
      double least = bar.at(row, launch.tile().position());
      thresholds[i] =
          doubtful ? rounding.lowered(least, bank.filterOf(row), peak, precision()) : least;
    }
    return thresholds;
  }

  /** Numbers a launch's hits as the output does, and drops those outside a window or their row. */
  void place(HitList hits, Window window) {
    Bank bank = launch.job().group().bank();
    // The device applies the step's divisor to the signal, so the values have it too.
    double divisor = bank.options().step().post().divisor(bank.options().spacing());
    @Nullable RowPlace[] known = new RowPlace[Math.min(launch.rows(), REMEMBERED_ROWS)];
    // Threads may work out the same place twice, which does no harm, since places never change.
    hits.forEach(
        i -> {
          int row = hits.row(i);
          RowPlace place = known[row % REMEMBERED_ROWS];
          if (place == null || place.row() != row) {
            int outputRow = launch.outputRow(row);
            int taps = bank.filters().length(bank.filterOf(outputRow));
            place =
                new RowPlace(
                    row, outputRow, bank.outputLength(taps, launch.job().signal().length()));
            known[row % REMEMBERED_ROWS] = place;
          }
          long sample = launch.tile().position() + hits.sample(i);
          boolean within =
              sample >= window.from() && sample < Math.min(window.to(), place.length());
          hits.set(
              i,
              place.outputRow(),
              within ? sample : -1,
              hits.statistic(i),
              hits.re(i) * divisor,
              hits.im(i) * divisor);
        });
    hits.retain(i -> hits.sample(i) >= 0);
  }
}
