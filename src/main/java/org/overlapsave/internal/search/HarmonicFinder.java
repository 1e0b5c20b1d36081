package org.overlapsave.internal.search;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.overlapsave.internal.device.Found;
import org.overlapsave.internal.device.Harmonics;
import org.overlapsave.internal.device.HitList;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.device.Sums;
import org.overlapsave.internal.host.Interrupts;
import org.overlapsave.internal.plan.Bank;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.internal.plan.Tiler;
import org.overlapsave.internal.run.Engine;
import org.overlapsave.internal.run.Job;
import org.overlapsave.internal.run.Sink;
import org.overlapsave.internal.scale.RangeCheck;
import org.overlapsave.model.DeviceInfo;
import org.overlapsave.model.InputException;
import org.overlapsave.model.SampleType;

/**
 * Finds the sums of harmonics that reach their thresholds. The power is stored on the device and
 * summed there. Where a channel's power does not fit the memory limit, the sums go in stretches,
 * and the pieces that each stretch needs are computed for it.
 */
final class HarmonicFinder implements Finder {
  /** Channels are taken together until their power has this many numbers. */
  private static final long BATCH_NUMBERS = 1 << 26;

  /** A kernel cannot be stopped, so one launch adds no more terms than this. */
  private static final double MOST_TERMS = 1e10;

  private static final double MOST_TERMS_ON_HOST = 1e8;

  private final Searches searches;
  private final Engine engine;
  private final Bank bank;
  private final Query query;
  private final Harmonics harmonics;
  private final List<Harmonics.Fraction> fractions;
  private final List<Selection> selections;
  private final PowerStore store;

  /** The sums that the stored power serves, and its plane for each fraction. */
  private Tile held = Tile.of(0, 0, 0);

  private List<Plane> planes = List.of();

  /** Whether a launch has had more hits than there can be room for. */
  private boolean crowded;

  /** {@code level} is that of the hits, if the thresholds give none. */
  HarmonicFinder(
      Searches searches, Query query, List<Selection> selections, RangeCheck range, double level) {
    this.searches = searches;
    this.engine = searches.engine;
    this.bank = engine.bank();
    this.query = query;
    this.harmonics = new Harmonics(query.counts());
    this.fractions = harmonics.fractions();
    this.selections = selections;
    double least = level;
    for (int sum = 0; sum < selections.size(); sum++) {
      double term = query.threshold(sum, 0) / harmonics.counts().get(sum);
      least = Math.min(least, searches.rounding.level(new double[] {term}));
    }
    this.store = new PowerStore(searches, range, least);
  }

  @Override
  public Sink sink() {
    return store;
  }

  @Override
  public double loudest() {
    return store.loudest();
  }

  @Override
  public List<List<Job>> bands(List<Job> jobs) {
    bank.outputLength(jobs.get(0).signal().length()); // refuses rows that differ in length
    Tile all = sums(jobs);
    long each = PowerPieces.whole(all.withChannels(0, 1)).numbers();
    int batch = (int) Math.max(1, Math.min(BATCH_NUMBERS, room(jobs)) / each);
    return IntStream.iterate(all.channel(), c -> c < all.channel() + all.channels(), c -> c + batch)
        .mapToObj(c -> Bands.channels(jobs, c, c + batch))
        .toList();
  }

  private Tile sums(List<Job> jobs) {
    Tile all = Bands.bounds(jobs);
    return new Tile(
        all.channel(), all.channels(), 0, bank.rowsPerChannel(), all.position(), all.count());
  }

  private long room(List<Job> jobs) {
    return Math.min(
        engine.workspaceRoom(jobs) / jobs.get(0).operation().output().bytes(),
        (long) bank.rowsPerChannel() * Tiler.MOST_INDICES);
  }

  @Override
  public void find(List<Job> band, Window window) {
    Tile all = sums(band);
    double terms =
        engine.device().info().kind() == DeviceInfo.Kind.GPU ? MOST_TERMS : MOST_TERMS_ON_HOST;
    long widest =
        (long)
            Math.max(
                1, Math.min(Sums.LONGEST, terms / fractions.size() / all.channels() / all.rows()));
    for (long from = window.from(); from < window.to(); ) {
      if (held.channel() != all.channel() || held.between(from, from + 1).count() == 0) {
        compute(band, all.between(from, Long.MAX_VALUE));
      }
      Tile tile = held.between(from, Math.min(window.to(), from + widest));
      list(band.get(0).plan(), tile, window);
      engine.advance(tile);
      from += tile.count();
    }
  }

  /** Stores the power for as many of some sums as fit, from the first on. */
  private void compute(List<Job> band, Tile wanted) {
    PowerPieces layout =
        searches.layout(
            List.of(band.get(0).plan(), fractions, wanted, room(band)), () -> layout(band, wanted));
    SampleType type = band.get(0).operation().output();
    Memory memory = engine.workspace(band, layout.numbers() * type.bytes());
    Function<PowerPieces.Piece, Plane> plane = piece -> piece.plane(memory, type, wanted.rows());
    store.fill(
        band,
        layout.pieces().stream()
            .map(piece -> new PowerStore.Destination(piece.part(), plane.apply(piece)))
            .toList());
    held = layout.tile();
    planes = IntStream.range(0, fractions.size()).mapToObj(layout::piece).map(plane).toList();
  }

  /** Of the layouts that fit, this takes the one that computes the least for each sum. */
  private PowerPieces layout(List<Job> band, Tile wanted) {
    long room = room(band);
    Optional<PowerPieces> whole = PowerPieces.longest(wanted, room, PowerPieces::whole);
    if (whole.isPresent() && (wanted.position() == 0 || wanted.channels() > 1)) {
      return whole.get();
    }
    Function<LongUnaryOperator, Optional<PowerPieces>> apart =
        start ->
            PowerPieces.longest(
                wanted, room, tile -> PowerPieces.apart(tile, fractions, bank.shifts(), start));
    // Pieces start where transforms do, unless that would take most of a small memory.
    long reach = 2L * band.get(0).plan().stride();
    Optional<PowerPieces> pieces =
        apart
            .apply(sample -> SegmentGrid.floor(band.get(0), sample))
            .filter(layout -> layout.tile().count() >= Math.min(wanted.count(), reach))
            .or(() -> apart.apply(sample -> sample));
    return Stream.concat(whole.stream(), pieces.stream())
        .min(Comparator.comparingDouble(layout -> layout.numbers() / layout.tile().volume()))
        .orElseThrow(
            () ->
                new InputException(
                    "harmonics %s of %d rows do not fit the memory limit of %d bytes; raise it",
                    harmonics.counts(), wanted.rows(), engine.budget().limit()));
  }

  /** Too many hits are found again with more room, or else in parts. */
  private void list(Plan plan, Tile tile, Window window) {
    Interrupts.check();
    Neighbourhood peaks = query.peaks();
    double volume = tile.volume() * selections.size();
    // Thinning takes a pass of its own, which few hits would not repay.
    boolean dense =
        crowded
            || (query.open()
                && selections.stream()
                    .anyMatch(each -> each.best().floor() == Double.NEGATIVE_INFINITY));
    Sums sums =
        new Sums(
            harmonics,
            planes,
            bank.filters().count(),
            bank.shifts(),
            tile,
            0,
            dense ? peaks.width() : 0,
            peaks.wholeChannel());
    Found found = engine.sum(sums, thresholds(tile), searches.capacity.hits(volume));
    if (found.complete()) {
      offer(tile, found.hits(), window);
    } else if (searches.capacity.growFor(found.count())) {
      list(plan, tile, window);
    } else if (tile.volume() == 1) {
      throw new InputException(
          "the memory limit of %d bytes has no room for hits; raise it", engine.budget().limit());
    } else {
      crowded = true;
      for (Tile part :
          Tiler.bySamples(plan, tile, searches.capacity.partOf(tile.volume(), found.count()))) {
        if (part.position() < window.to()) {
          list(plan, part, window);
        }
      }
    }
  }

  private double[] thresholds(Tile tile) {
    double[] thresholds = new double[selections.size() * tile.rows()];
    int first = tile.channel() * bank.rowsPerChannel() + tile.row();
    for (int sum = 0; sum < selections.size(); sum++) {
      for (int row = 0; row < tile.rows(); row++) {
        thresholds[sum * tile.rows() + row] =
            Math.max(
                query.threshold(sum, 0),
                selections.get(sum).best().threshold(first + row, tile.position()));
      }
    }
    return thresholds;
  }

  private void offer(Tile tile, HitList found, Window window) {
    List<HitList> each =
        Stream.generate(() -> new HitList(false)).limit(selections.size()).toList();
    int rows = tile.channels() * tile.rows();
    for (int i = 0; i < found.size(); i++) {
      int row = found.row(i) % rows;
      long sample = tile.position() + found.sample(i);
      if (sample < window.to()) {
        int outputRow =
            (tile.channel() + row / tile.rows()) * bank.rowsPerChannel()
                + tile.row()
                + row % tile.rows();
        each.get(found.row(i) / rows).add(outputRow, sample, found.statistic(i), 0, 0);
      }
    }
    for (int sum = 0; sum < each.size(); sum++) {
      selections.get(sum).offer(each.get(sum), window);
    }
  }
}
