package org.overlapsave.internal.jvm;

import java.util.Arrays;
import java.util.List;
import org.overlapsave.internal.device.Found;
import org.overlapsave.internal.device.Harmonics;
import org.overlapsave.internal.device.HitList;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.device.Sums;
import org.overlapsave.internal.host.Blocks;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.internal.scale.Thresholds;
import org.overlapsave.model.Precision;

/**
 * Lists the sums of harmonics that reach their thresholds. It leaves all thinning to the search.
 */
final class HarmonicAdder {
  private static final int RUN = 1 << 12;

  private final Sums sums;
  private final List<Harmonics.Fraction> fractions;
  private final int[][] places;
  private final double[] thresholds;
  private final int capacity;
  private final HitList hits = new HitList(false);
  private long count;

  private HarmonicAdder(Sums sums, double[] thresholds, int capacity) {
    this.sums = sums;
    this.fractions = sums.harmonics().fractions();
    this.places = sums.harmonics().places();
    this.thresholds = Thresholds.forKernels(thresholds, sums.precision(), false);
    this.capacity = capacity;
  }

  static Found list(Sums sums, double[] thresholds, int capacity) {
    HarmonicAdder adder = new HarmonicAdder(sums, thresholds, capacity);
    Tile tile = sums.tile();
    Blocks.forEach(
        sums.precision().bytes() * adder.fractions.size(),
        tile.channels() * tile.rows(),
        (int) tile.count(),
        (row, from, count) -> {
          for (int at = 0; at < count; at += RUN) {
            adder.add(row, from + at, Math.min(RUN, count - at));
          }
        });
    return adder.found();
  }

  private void add(int row, int from, int length) {
    Tile tile = sums.tile();
    double[][] terms = new double[fractions.size()][];
    Arrays.setAll(terms, piece -> terms(piece, row, tile.position() + from, length));
    for (int sum = 0; sum < places.length; sum++) {
      double[] totals = new double[length];
      for (int place : places[sum]) {
        for (int n = 0; n < length; n++) {
          totals[n] += terms[place][n];
        }
      }
      double threshold =
          thresholds[
              sum * sums.thresholdsPerSum()
                  + row / tile.rows() * sums.filterStep()
                  + row % tile.rows()];
      for (int n = 0; n < length; n++) {
        double total = sums.precision() == Precision.SINGLE ? (float) totals[n] : totals[n];
        if (total >= threshold) {
          list(sum * tile.channels() * tile.rows() + row, from + n, total);
        }
      }
    }
  }

  /** {@return one fraction's term for each sample of a run in one of the tile's rows} */
  private double[] terms(int piece, int row, long first, int length) {
    Tile tile = sums.tile();
    Harmonics.Fraction fraction = fractions.get(piece);
    int own = tile.row() + row % tile.rows();
    int filter =
        (tile.channel() + row / tile.rows()) * sums.filters()
            + fraction.filter(own / sums.shifts(), sums.filters());
    long start = fraction.of(first);
    Plane plane =
        sums.pieces().get(piece).from(filter * sums.shifts() + own % sums.shifts(), start);
    double[] stored = new double[(int) (fraction.of(first + length - 1) + 1 - start)];
    ((JvmMemory) plane.memory()).get(plane.type(), plane.offset(), stored.length, stored, 0, 1);
    if (stored.length == length) {
      return stored;
    }
    double[] terms = new double[length];
    int whole = 2 * fraction.denominator();
    long rest = 2 * first * fraction.numerator() + fraction.denominator() - start * whole;
    for (int n = 0, at = 0; n < length; n++) {
      terms[n] = stored[at];
      rest += 2L * fraction.numerator();
      if (rest >= whole) {
        rest -= whole;
        at++;
      }
    }
    return terms;
  }

  private synchronized void list(int row, int sample, double total) {
    if (++count <= capacity) {
      hits.add(row, sample, total, 0, 0);
    }
  }

  private synchronized Found found() {
    return new Found(
        count > capacity ? new HitList(false) : hits, Math.min(count, Integer.MAX_VALUE));
  }
}
