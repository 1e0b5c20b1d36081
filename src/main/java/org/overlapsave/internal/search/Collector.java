package org.overlapsave.internal.search;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.overlapsave.internal.device.Found;
import org.overlapsave.internal.device.HitList;
import org.overlapsave.internal.device.Sums;
import org.overlapsave.internal.host.Interrupts;
import org.overlapsave.internal.plan.Bank;
import org.overlapsave.internal.plan.Feature;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.internal.plan.Tiler;
import org.overlapsave.internal.plan.Traffic;
import org.overlapsave.internal.run.Engine;
import org.overlapsave.internal.run.Job;
import org.overlapsave.internal.run.Launch;
import org.overlapsave.internal.run.Signal;
import org.overlapsave.internal.run.Sink;
import org.overlapsave.internal.run.Slot;
import org.overlapsave.model.DeviceInfo;
import org.overlapsave.model.Precision;

/**
 * The sink that offers a selection the samples at or above their thresholds.
 *
 * <p>Where a segment is so loud that its rounding could decide what is a hit, that part is done
 * again in double precision. Where even that is not enough, direct sums settle its hits. Where a
 * search for peaks has too many hits, the results are stored on the device and thinned there.
 */
final class Collector implements Sink, Finder {
  /** How a part of a window is to be run. */
  private enum Route {
    /** As planned, unless its hits are too many. */
    PLANNED,
    /** Stored and thinned. */
    STORED,
    /** As planned, however many hits it has. */
    LISTED,
    /** In the highest precision that there is. */
    PRECISE
  }

  private record Task(Job job, Route route) {}

  /** Narrower peaks leave too many hits for thinning to pay. */
  private static final int LEAST_THINNED_WIDTH = 2;

  /**
   * Unless its hits are this many times too many, a launch is cut rather than stored and thinned.
   */
  private static final int FLOOD = 4;

  private final Searches searches;
  private final Engine engine;
  private final Bank bank;
  private final Query query;
  private final Selection selection;
  private final double level;
  private final boolean open;
  private final boolean careful;
  private final Deque<Task> tasks = new ArrayDeque<>();
  private final Map<Slot, Listing> started = new HashMap<>();
  private Window window = new Window(0, 0);
  private Route route = Route.PLANNED;
  private double loudest;

  /** Whether a launch has had more hits than there can be room for. */
  private boolean crowded;

  /** {@code careful} takes a level from the hits themselves where the thresholds give none. */
  Collector(Searches searches, Query query, Selection selection, boolean careful) {
    this(searches, query, selection, careful, searches.rounding.level(query.thresholds().get(0)));
  }

  private Collector(
      Searches searches, Query query, Selection selection, boolean careful, double level) {
    this.searches = searches;
    this.engine = searches.engine;
    this.bank = engine.bank();
    this.query = query;
    this.selection = selection;
    this.level = level;
    this.open = query.open();
    this.careful = careful && open;
  }

  /** {@return all the results of a job, sorted, with rounding that does not matter at a level} */
  static HitList everySample(Searches searches, Job job, double level) {
    Neighbourhood none = new Neighbourhood(0, 0, 1);
    List<double[]> thresholds = List.of(new double[] {Double.NEGATIVE_INFINITY});
    Selection all = new Selection(none, 0, false);
    Window window = new Window(job.tile().position(), job.tile().position() + job.tile().count());
    new Collector(
            searches, new Query(null, thresholds, none, 0, false, Share.WHOLE), all, false, level)
        .find(List.of(job), window);
    return all.hits().sorted();
  }

  @Override
  public Sink sink() {
    return this;
  }

  @Override
  public List<List<Job>> bands(List<Job> jobs) {
    return Bands.of(jobs, query, engine.budget());
  }

  @Override
  public double loudest() {
    return loudest;
  }

  @Override
  public void find(List<Job> band, Window next) {
    window = next;
    for (Job whole : band) {
      Tile tile = whole.tile().between(next.from(), next.to());
      if (tile.count() > 0) {
        Job job = whole.on(widened(whole, tile), this);
        boolean dense =
            (open || crowded)
                && selection.best().floor() == Double.NEGATIVE_INFINITY
                && tile.volume() > searches.capacity.hits(tile.volume());
        tasks.add(new Task(job, dense && thins(job) ? Route.STORED : Route.PLANNED));
      }
      while (!tasks.isEmpty()) {
        run(tasks.remove());
      }
    }
  }

  /** A stream lacks the samples for it, and many short windows would each list all those before. */
  private static Tile widened(Job job, Tile tile) {
    if (job.signal() instanceof Signal.Host host && host.stream() != null) {
      return tile;
    }
    long floor = SegmentGrid.floor(job, tile.position());
    boolean near =
        tile.position() - floor <= 4 * tile.count() || tile.position() == job.tile().position();
    return SegmentGrid.upTo(job, near ? floor : tile.position(), tile.position() + tile.count());
  }

  /** A stored result has no convolved sample, and one past the end of its row would hide others. */
  private boolean thins(Job job) {
    long length = job.signal().length();
    return query.peaks().width() >= LEAST_THINNED_WIDTH
        && !query.withValue()
        && engine.device().info().kind() != DeviceInfo.Kind.JVM
        && IntStream.range(0, bank.filters().count())
            .allMatch(
                f ->
                    bank.outputLength(bank.filters().length(f), length)
                        == bank.longestOutput(length));
  }

  private void run(Task task) {
    Job job = task.job();
    route = task.route();
    Optional<Job> other =
        switch (route) {
          case STORED -> searches.recast(job, job.operation().without(Feature.DETECT));
          case PRECISE -> engine.inDouble(listing(job));
          case PLANNED, LISTED -> Optional.empty();
        };
    engine.run(other.orElseGet(() -> route == Route.STORED ? job : listing(job)));
  }

  /** {@return a job that may have been stored, with its hits listed as they are computed} */
  private Job listing(Job job) {
    return job.operation().has(Feature.DETECT)
        ? job
        : searches.recast(job, job.operation().with(Feature.DETECT)).orElseThrow();
  }

  private void postpone(Launch launch, Route next) {
    tasks.add(new Task(launch.job().on(launch.tile(), this), next));
  }

  /**
   * Stored results need tiles that fit a slot, as those that go to the host do. Thinning keeps the
   * ends of a tile's rows, so those are long, as for pinned memory, unless many rows can thin each
   * other.
   */
  @Override
  public Traffic traffic() {
    if (route != Route.STORED) {
      return Traffic.NONE;
    }
    return query.peaks().wholeChannel() ? Traffic.STAGED : Traffic.PINNED;
  }

  @Override
  public Set<Feature> features() {
    return query.withValue() ? Set.of(Feature.DETECT, Feature.WITH_VALUE) : Set.of(Feature.DETECT);
  }

  @Override
  public void start(Slot slot, Launch whole) {
    Tile wanted = whole.span().size().between(0, window.to() - whole.tile().position());
    if (wanted.count() == 0) {
      return;
    }
    Launch launch = whole.part(wanted);
    Listing listing = new Listing(launch, launch.loudness().most(), false);
    loudest = Math.max(loudest, listing.peak());
    double floor = selection.best().floor();
    double allowed =
        Rounding.loudest(
            careful && floor != 0 ? Math.min(level, searches.rounding.level(floor)) : level,
            listing.precision());
    // A tiny power would be stored as zero, where a listed one keeps its exponent.
    boolean mayUnderflow =
        launch.span().scale().scaled() && launch.job().operation().step().degree() > 1;
    if (listing.stored() && (mayUnderflow || wanted.count() > Sums.LONGEST)) {
      postpone(launch, Route.LISTED);
    } else if (listing.peak() > allowed) {
      separate(slot, launch, allowed);
    } else {
      begin(slot, listing);
      started.put(slot, listing);
    }
  }

  @Override
  public void end(Slot slot, Launch launch) {
    Listing listing = started.remove(slot);
    if (listing == null) {
      slot.queue().finish();
    } else {
      take(slot, listing);
    }
  }

  /** Lists the parts of a launch whose peaks are allowed, and treats the others with more care. */
  private void separate(Slot slot, Launch launch, double allowed) {
    boolean lastResort =
        route == Route.PRECISE || launch.job().operation().precision() == Precision.DOUBLE;
    for (LoudParts.Part part : LoudParts.of(slot, launch, allowed, lastResort)) {
      boolean loud = part.peak() > allowed;
      if (loud && !lastResort) {
        postpone(launch.part(part.tile()), Route.PRECISE);
      } else {
        collect(slot, new Listing(launch.part(part.tile()), part.peak(), loud));
      }
    }
  }

  private void begin(Slot slot, Listing listing) {
    listing.start(slot, searches, this::threshold, query.peaks());
  }

  private double threshold(int row, long sample) {
    return Math.max(
        query.threshold(0, bank.filterOf(row)), selection.best().threshold(row, sample));
  }

  private void collect(Slot slot, Listing listing) {
    Interrupts.check();
    if (listing.launch().tile().position() < window.to()) {
      begin(slot, listing);
      take(slot, listing);
    }
  }

  /** Too many hits are found again with more room, or thinned, or else in parts. */
  private void take(Slot slot, Listing listing) {
    Found found = slot.queue().found();
    Launch launch = listing.launch();
    if (found.complete()) {
      offer(slot, listing, found.hits());
    } else if (searches.capacity.growFor(found.count())) {
      collect(slot, listing);
    } else if (route == Route.PLANNED
        && !listing.doubtful()
        && found.count() > FLOOD * (long) searches.capacity.hits(launch.tile().volume())
        && thins(launch.job())) {
      crowded = true;
      postpone(launch, Route.STORED);
    } else {
      int most = searches.capacity.partOf(launch.tile().volume(), found.count());
      for (Tile part : Tiler.bySamples(launch.job().plan(), launch.span().size(), most)) {
        collect(slot, listing.part(part));
      }
    }
  }

  private void offer(Slot slot, Listing listing, HitList found) {
    listing.place(found, window);
    if (careful && !listing.doubtful()) {
      double allowed = Rounding.loudest(searches.rounding.level(found), listing.precision());
      if (listing.peak() > allowed) {
        separate(slot, listing.launch(), allowed);
        return;
      }
    }
    HitList hits =
        listing.doubtful()
            ? new DirectSums(searches.rounding, listing.launch(), listing.peak())
                .settle(slot, found)
            : found;
    double[] given = query.thresholds().get(0);
    hits.retain(
        i -> hits.statistic(i) >= given[given.length == 1 ? 0 : bank.filterOf(hits.row(i))]);
    selection.offer(hits, window);
  }
}
