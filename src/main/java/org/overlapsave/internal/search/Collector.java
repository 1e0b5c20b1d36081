package org.overlapsave.internal.search;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import org.overlapsave.internal.device.Found;
import org.overlapsave.internal.device.HitList;
import org.overlapsave.internal.host.Interrupts;
import org.overlapsave.internal.plan.Bank;
import org.overlapsave.internal.plan.Feature;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.internal.plan.Tiler;
import org.overlapsave.internal.plan.Traffic;
import org.overlapsave.internal.run.Engine;
import org.overlapsave.internal.run.Job;
import org.overlapsave.internal.run.Launch;
import org.overlapsave.internal.run.Sink;
import org.overlapsave.internal.run.Slot;
import org.overlapsave.model.Precision;

/**
 * The sink that gathers the samples at or above their thresholds, in no order.
 *
 * <p>Where a segment is so loud that its rounding could decide what is a hit, that part is done
 * again in double precision. Where even that is not enough, direct sums settle its hits.
 */
final class Collector implements Sink {
  private final Bank bank;
  private final double[] thresholds;
  private final Capacity capacity;
  private final Rounding rounding;
  private final HitList hits;
  private final Deque<Job> tooLoud = new ArrayDeque<>();

  /** Whether the job in progress has no higher precision to turn to. */
  private boolean lastResort;

  /** {@code thresholds} has one for each filter. */
  Collector(Bank bank, double[] thresholds, boolean withValue, Capacity capacity) {
    this.bank = bank;
    this.thresholds = thresholds;
    this.capacity = capacity;
    this.rounding = new Rounding(bank, thresholds);
    this.hits = new HitList(withValue);
  }

  HitList hits() {
    return hits;
  }

  /** Runs a job that has this sink, then the parts of it that were too loud. */
  void search(Engine engine, Job job) {
    lastResort = job.operation().precision() == Precision.DOUBLE;
    engine.run(job);
    lastResort = true;
    while (!tooLoud.isEmpty()) {
      Job part = tooLoud.remove();
      engine.run(engine.inDouble(part).orElse(part));
    }
  }

  @Override
  public Traffic traffic() {
    return Traffic.NONE;
  }

  @Override
  public Set<Feature> features() {
    return hits.withValues() ? Set.of(Feature.DETECT, Feature.WITH_VALUE) : Set.of(Feature.DETECT);
  }

  @Override
  public void start(Slot slot, Launch launch) {
    if (!mayBeTooLoud(launch)) {
      slot.detect(launch, thresholds(launch, 0), capacity.hits());
      return;
    }
    double loudest = rounding.loudest(launch.job().operation().precision());
    for (LoudParts.Part part : LoudParts.of(slot, launch, loudest, lastResort)) {
      Launch within = launch.part(part.tile());
      if (part.peak() <= loudest) {
        collect(slot, within, 0, hits);
      } else if (lastResort) {
        HitList candidates = new HitList(hits.withValues());
        collect(slot, within, part.peak(), candidates);
        new DirectSums(rounding, thresholds, within, part.peak()).settle(slot, candidates, hits);
      } else {
        tooLoud.add(launch.job().on(within.tile(), this));
      }
    }
  }

  @Override
  public void end(Slot slot, Launch launch) {
    if (!mayBeTooLoud(launch)) {
      take(slot, launch, 0, hits);
    }
  }

  private boolean mayBeTooLoud(Launch launch) {
    return launch.loudness().most() > rounding.loudest(launch.job().operation().precision());
  }

  /** {@return the launch's thresholds, less the rounding that a segment of this peak can have} */
  private double[] thresholds(Launch launch, double peak) {
    Tile tile = launch.tile();
    int step = launch.span().filterStep();
    Precision precision = launch.job().operation().precision();
    double[] levels = new double[launch.span().filterCount()];
    for (int i = 0; i < levels.length; i++) {
      int filter =
          launch.job().group().filter(tile.channel() + (step == 0 ? 0 : i / step), tile.row() + i);
      levels[i] = peak == 0 ? thresholds[filter] : rounding.lowered(filter, peak, precision);
    }
    return levels;
  }

  private void collect(Slot slot, Launch launch, double peak, HitList into) {
    slot.detect(launch, thresholds(launch, peak), capacity.hits());
    take(slot, launch, peak, into);
  }

  /** Too many hits are found again with more room, or else in parts where all may be hits. */
  private void take(Slot slot, Launch launch, double peak, HitList into) {
    Found found = slot.queue().found();
    if (found.complete()) {
      add(launch, found.hits(), peak > 0, into);
    } else if (capacity.growFor(found.count())) {
      collect(slot, launch, peak, into);
    } else {
      for (Tile part :
          Tiler.bySamples(launch.job().plan(), launch.span().size(), capacity.hits())) {
        Interrupts.check();
        collect(slot, launch.part(part), peak, into);
      }
    }
  }

  private void add(Launch launch, HitList found, boolean candidates, HitList into) {
    long length = launch.job().signal().length();
    // The device applies the step's divisor to the signal, so the values have it too.
    double divisor = bank.options().step().post().divisor(bank.options().spacing());
    for (int i = 0; i < found.size(); i++) {
      int row = launch.outputRow(found.row(i));
      int filter = bank.filterOf(row);
      long sample = launch.tile().position() + found.sample(i);
      if ((candidates || found.statistic(i) >= thresholds[filter])
          && sample < bank.outputLength(bank.filters().length(filter), length)) {
        into.add(row, sample, found.statistic(i), found.re(i) * divisor, found.im(i) * divisor);
      }
    }
  }
}
