package org.overlapsave.internal.search;

import java.util.ArrayList;
import java.util.List;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.device.Stretches;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.internal.run.Launch;
import org.overlapsave.internal.run.Slot;

/** Separates the transforms of a launch that are too loud from the others, by halving it. */
final class LoudParts {
  /** Unless they must be exact, parts are not halved once this share of them is too loud. */
  private static final double ENOUGH = 0.25;

  /** A part of the launch's span, and the highest peak of its segments. */
  record Part(Tile tile, double peak) {}

  private final Plan plan;
  private final Span span;
  private final int transforms;
  private final double[] peaks;
  private final double loudest;
  private final double enough;
  private final List<Part> parts = new ArrayList<>();

  private LoudParts(Slot slot, Launch launch, double loudest, double enough) {
    this.plan = launch.job().plan();
    this.span = launch.span();
    this.transforms = plan.transforms(span.count());
    this.loudest = loudest;
    this.enough = enough;
    Stretches segments = Stretches.segments(plan, span, transforms);
    long width = (long) plan.convLength() + plan.stride() - plan.hop();
    // After decimation a part can start up to D - 1 samples late, and its segments end as late.
    Stretches whole =
        new Stretches(
            segments.start(), plan.stride(), width + plan.operation().decimation() - 1, transforms);
    this.peaks = slot.peaks(span.signal(), span.channels(), span.signalLength(), whole);
  }

  /** {@code exact} keeps quiet transforms out of loud parts, however many parts that takes. */
  static List<Part> of(Slot slot, Launch launch, double loudest, boolean exact) {
    LoudParts all = new LoudParts(slot, launch, loudest, exact ? 1 : ENOUGH);
    all.split(0, launch.span().channels(), 0, all.transforms);
    return all.parts;
  }

  private void split(int channel, int channels, int from, int to) {
    double peak = 0;
    int loud = 0;
    for (int c = channel; c < channel + channels; c++) {
      for (int t = from; t < to; t++) {
        peak = Math.max(peak, peaks[c * transforms + t]);
        loud += peaks[c * transforms + t] > loudest ? 1 : 0;
      }
    }
    if (loud == 0 || loud >= enough * channels * (to - from)) {
      Tile tile =
          span.size().withChannels(channel, channels).between(plan.samples(from), plan.samples(to));
      if (tile.count() > 0) {
        parts.add(new Part(tile, peak));
      }
    } else if (channels > 1) {
      split(channel, channels / 2, from, to);
      split(channel + channels / 2, channels - channels / 2, from, to);
    } else {
      split(channel, 1, from, (from + to) / 2);
      split(channel, 1, (from + to) / 2, to);
    }
  }
}
