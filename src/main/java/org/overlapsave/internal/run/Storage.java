package org.overlapsave.internal.run;

import java.util.Set;
import java.util.function.IntFunction;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.device.Stretches;
import org.overlapsave.internal.host.Blocks;
import org.overlapsave.internal.plan.Bank;
import org.overlapsave.internal.plan.Feature;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.internal.plan.Traffic;
import org.overlapsave.internal.scale.RangeCheck;
import org.overlapsave.internal.scale.Scaling;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/**
 * The sink that stores every result in a target.
 *
 * @param origin the number of the output sample that goes to the target's first
 */
public record Storage(Target target, long origin, RangeCheck range) implements Sink {
  /** Results this many bits below their typical size are lost in rounding. */
  private static final int SIGNIFICANT_BITS = 12;

  /** Takes rows of a launch that follow each other in the output too. */
  @FunctionalInterface
  private interface Run {
    void visit(int row, int outputRow, int rows);
  }

  @Override
  public Traffic traffic() {
    if (target instanceof Target.Resident) {
      return Traffic.NONE;
    }
    return target instanceof Target.Direct ? Traffic.PINNED : Traffic.STAGED;
  }

  @Override
  public Set<Feature> features() {
    return target instanceof Target.Resident ? Set.of(Feature.SCATTERED) : Set.of();
  }

  @Override
  public void start(Slot slot, Launch launch) {
    Tile tile = launch.tile();
    int count = (int) tile.count();
    long position = tile.position() - origin;
    if (target instanceof Target.Resident resident) {
      int channelRows = launch.job().group().bank().rowsPerChannel();
      boolean scattered = launch.job().operation().has(Feature.SCATTERED);
      int corner = scattered ? tile.channel() * channelRows : launch.outputRow(0);
      slot.convolve(launch, resident.plane().from(corner, position), channelRows);
      checkRange(slot, launch, row -> resident.plane().from(launch.outputRow(row), position));
      return;
    }
    Plane plane = slot.output(launch);
    slot.convolve(launch, plane, tile.rows());
    checkRange(slot, launch, row -> plane.from(row, 0));
    if (target instanceof Target.Direct direct) {
      long pitch = direct.rows().pitch();
      forEachRun(
          launch,
          (row, outputRow, rows) ->
              direct
                  .rows()
                  .forEach(
                      outputRow,
                      rows,
                      position,
                      (before, height, corner) ->
                          slot.queue()
                              .read(plane.from(row + before, 0), height, count, corner, pitch)));
    } else {
      // The rows come with their padding, which makes them one plain transfer.
      int total = launch.rows() * (int) plane.pitch();
      slot.queue().read(plane, 1, total, slot.download(total * plane.type().bytes()), total);
    }
  }

  @Override
  public void end(Slot slot, Launch launch) {
    slot.queue().finish();
    if (target instanceof Target.Host host) {
      SampleType type = launch.job().operation().output();
      int pitch = (int) Plan.aligned(launch.tile().count());
      Samples rows = Samples.of(type, slot.download(launch.rows() * pitch * type.bytes()));
      long position = launch.tile().position() - origin;
      Blocks.forEach(
          type.bytes(),
          launch.rows(),
          (int) launch.tile().count(),
          (row, from, count) ->
              host.sink()
                  .write(
                      launch.outputRow(row),
                      position + from,
                      rows.slice(row * pitch + from, count)));
    }
  }

  private static void forEachRun(Launch launch, Run run) {
    for (int row = 0, end = 1; row < launch.rows(); end++) {
      if (end == launch.rows() || launch.outputRow(end) - launch.outputRow(row) != end - row) {
        run.visit(row, launch.outputRow(row), end - row);
        row = end;
      }
    }
  }

  /** Only a scaled launch can leave the range. What a user's step returns is its own affair. */
  private void checkRange(Slot slot, Launch launch, IntFunction<Plane> rows) {
    Span span = launch.span();
    Operation operation = launch.job().operation();
    if (launch.loudness().most() == 0 || operation.step().user() != null) {
      return;
    }
    if (!span.scale().scaled()) {
      range.ordinary(launch.tile().channel(), span.channels());
      return;
    }
    Stretches whole = Stretches.blocks(span.signalLength(), span.signalLength());
    double[] signalPeaks = slot.peaks(span.signal(), span.channels(), span.signalLength(), whole);
    forEachRun(
        launch,
        (first, outputRow, count) -> {
          double[] peaks =
              slot.peaks(
                  rows.apply(first),
                  count,
                  span.count(),
                  Stretches.blocks(span.count(), span.count()));
          for (int i = 0; i < count; i++) {
            double signalPeak = signalPeaks[(first + i) / span.filters()];
            boolean lost = peaks[i] == 0 && underflows(launch, outputRow + i, signalPeak);
            range.result(outputRow + i, lost ? Double.MIN_VALUE : peaks[i]);
          }
        });
  }

  /** {@return whether zeros in a row may stand for results that were too small to store} */
  private static boolean underflows(Launch launch, int outputRow, double signalPeak) {
    Bank bank = launch.job().group().bank();
    Operation operation = launch.job().operation();
    double logNorm = bank.filters().logNorm(bank.filterOf(outputRow));
    double typical = Scaling.exponent(signalPeak) + logNorm + launch.span().scale().exponent();
    return signalPeak > 0
        && Double.isFinite(logNorm)
        && operation.step().degree() * (typical - SIGNIFICANT_BITS)
            < Math.getExponent(RangeCheck.smallest(operation.precision()));
  }
}
