package org.overlapsave.internal.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.overlapsave.internal.device.HitList;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.plan.Feature;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.internal.plan.Tiler;
import org.overlapsave.internal.plan.Traffic;
import org.overlapsave.internal.run.Engine;
import org.overlapsave.internal.run.Job;
import org.overlapsave.internal.run.Launch;
import org.overlapsave.internal.run.Signal;
import org.overlapsave.internal.run.Sink;
import org.overlapsave.internal.run.Slot;
import org.overlapsave.internal.run.Storage;
import org.overlapsave.internal.run.Target;
import org.overlapsave.internal.scale.RangeCheck;
import org.overlapsave.model.DeviceException;
import org.overlapsave.model.Samples;

/**
 * The sink that computes the pieces of the power that harmonic sums need. Where a segment is so
 * loud that its rounding could decide what is a hit, its powers are then replaced by those that a
 * {@link Collector} settles.
 */
final class PowerStore implements Sink {
  /** Loud parts pass through the host in tiles of this many samples. */
  private static final int SETTLED_SAMPLES = 1 << 18;

  /** A piece, and the plane of which it is a part. */
  record Destination(Tile part, Plane plane) {}

  private record Loud(Job job, Plane plane) {}

  private final Searches searches;
  private final Engine engine;
  private final RangeCheck range;
  private final double level;
  private final List<Loud> tooLoud = new ArrayList<>();
  private List<Destination> destinations = List.of();
  private double loudest;

  PowerStore(Searches searches, RangeCheck range, double level) {
    this.searches = searches;
    this.engine = searches.engine;
    this.range = range;
    this.level = level;
  }

  double loudest() {
    return loudest;
  }

  /**
   * Fills pieces. A signal on the device gives all of them in one pass, with one wait. Of one on
   * the host, only what each piece needs is sent.
   */
  void fill(List<Job> jobs, List<Destination> pieces) {
    boolean together = jobs.get(0).signal() instanceof Signal.Resident;
    for (Job job : jobs) {
      for (List<Destination> some :
          together ? List.of(pieces) : pieces.stream().map(List::of).toList()) {
        destinations = some;
        long from = some.stream().mapToLong(each -> each.part().position()).min().orElseThrow();
        long to =
            some.stream()
                .mapToLong(each -> each.part().position() + each.part().count())
                .max()
                .orElseThrow();
        engine.run(job.on(SegmentGrid.upTo(job, from, to), this), done -> {});
      }
    }
    tooLoud.forEach(this::settle);
    tooLoud.clear();
  }

  @Override
  public Traffic traffic() {
    return Traffic.NONE;
  }

  @Override
  public Set<Feature> features() {
    return Set.of(Feature.SCATTERED);
  }

  @Override
  public void start(Slot slot, Launch launch) {
    Tile tile = launch.tile();
    loudest = Math.max(loudest, launch.loudness().most());
    for (Destination piece : destinations) {
      Tile part = piece.part();
      long start = part.position() - tile.position();
      Tile within = launch.span().size().between(start, start + part.count());
      // A group's filters need not follow each other, so the piece's rows may be several runs.
      for (int first = 0, row = 0; within.count() > 0 && row <= tile.rows(); row++) {
        int place = row == tile.rows() ? -1 : launch.job().group().outputRow(0, tile.row() + row);
        if (place < part.row() || place >= part.row() + part.rows()) {
          if (row > first) {
            store(
                slot,
                launch.part(
                    new Tile(
                        0, tile.channels(), first, row - first, within.position(), within.count())),
                piece.plane());
          }
          first = row + 1;
        }
      }
    }
  }

  private void store(Slot slot, Launch launch, Plane plane) {
    new Storage(new Target.Resident(plane), 0, range).start(slot, launch);
    double allowed = Rounding.loudest(level, launch.job().operation().precision());
    if (launch.loudness().most() > allowed) {
      for (LoudParts.Part part : LoudParts.of(slot, launch, allowed, false)) {
        if (part.peak() > allowed) {
          tooLoud.add(new Loud(launch.job().on(launch.tile().within(part.tile()), this), plane));
        }
      }
    }
  }

  @Override
  public void end(Slot slot, Launch launch) {
    // The sums wait for their own queue, but a signal from the host must leave its buffer first.
    if (!engine.sumsOn(slot) || launch.job().signal() instanceof Signal.Host) {
      slot.queue().finish();
    }
  }

  private void settle(Loud loud) {
    Operation listing = loud.job().operation().without(Feature.SCATTERED).with(Feature.DETECT);
    Job job =
        searches
            .recast(loud.job(), listing)
            .orElseThrow(
                () -> new DeviceException("%s", String.join("; ", engine.device().faults())));
    for (Tile tile : Tiler.bySamples(job.plan(), job.tile(), SETTLED_SAMPLES)) {
      HitList powers = Collector.everySample(searches, job.on(tile, this), level);
      Samples row = Samples.allocate(loud.plane().type(), (int) tile.count());
      for (int first = 0; first < powers.size(); first += row.length()) {
        for (int n = 0; n < row.length(); n++) {
          row.set(n, powers.statistic(first + n), 0);
        }
        engine.write(
            Signal.of(List.of(row)), loud.plane().from(powers.row(first), tile.position()));
      }
    }
  }
}
