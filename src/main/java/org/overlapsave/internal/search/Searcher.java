package org.overlapsave.internal.search;

import java.util.ArrayList;
import java.util.List;
import org.overlapsave.internal.device.HitList;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.internal.plan.Tiler;
import org.overlapsave.internal.run.Engine;
import org.overlapsave.internal.run.Job;
import org.overlapsave.internal.run.Request;
import org.overlapsave.internal.run.Signal;
import org.overlapsave.internal.scale.RangeCheck;
import org.overlapsave.model.InputException;
import org.overlapsave.model.SampleType;

/**
 * A search in progress. It goes through the output band by band, and through each band in windows
 * of time. A finder lists each window's hits, and a selection for each count of harmonics keeps the
 * peaks and the K largest.
 *
 * <p>Without a threshold, only the hits themselves tell how much rounding is too much. So a search
 * for the K largest first takes the signal for ordinary. If it then turns out to have a part that
 * is too loud for the hits that were found, the search is done again with care.
 */
public final class Searcher {
  /** A search is not done again for a level that is less than this much lower. */
  private static final double LEAST_FALL = Math.log(2);

  private final Searches searches;
  private final Engine engine;
  private final Query query;
  private final RangeCheck range;
  private List<Selection> selections;
  private Pace pace;

  public Searcher(Searches searches, Query query, SampleType signal, int channels) {
    this.searches = searches;
    this.engine = searches.engine;
    this.query = query;
    this.range = engine.rangeCheck(signal, channels);
    this.selections = selections(query);
    this.pace = new Pace(query);
    long rows = (long) engine.bank().rows(channels) * counts().size();
    if (rows > Tiler.MOST_INDICES) {
      throw new InputException(
          "rows times counts of harmonics is %d, and may be at most %d", rows, Tiler.MOST_INDICES);
    }
  }

  private static List<Selection> selections(Query query) {
    return query.counts().stream()
        .map(count -> new Selection(query.peaks(), query.top(), query.withValue()))
        .toList();
  }

  /** {@return the counts of harmonics} A channel has its rows once for each, in the hits. */
  public List<Integer> counts() {
    return query.counts();
  }

  /** Searches a whole signal, or a stream's next part. It needs a call in progress. */
  public void search(Request request) {
    if (request.block() > 0) {
      Collector collector = new Collector(searches, query, selections.get(0), query.compares());
      List<Job> jobs = engine.plan(request, collector, range);
      if (!jobs.isEmpty()) {
        search(collector, jobs);
      }
    } else if (query.harmonics() == null) {
      double loudest =
          searchWhole(
              request,
              new Collector(
                  searches, query, selections.get(0), query.top() == 0 && query.compares()));
      if (query.top() > 0 && tooLoud(request, loudest, level())) {
        restart();
        searchWhole(request, new Collector(searches, query, selections.get(0), true));
      }
    } else {
      searchSums(request);
    }
  }

  /** Hits that were rounding noise give too high a level, so this may take a third round. */
  private void searchSums(Request request) {
    for (double level = Rounding.ANY; ; restart()) {
      double loudest =
          searchWhole(request, new HarmonicFinder(searches, query, selections, range, level));
      double found = level();
      if (!(found < level - LEAST_FALL && tooLoud(request, loudest, found))) {
        return;
      }
      level = found;
    }
  }

  private void restart() {
    selections = selections(query);
    pace = new Pace(query);
  }

  private boolean tooLoud(Request request, double loudest, double level) {
    return loudest
        > Rounding.loudest(level, engine.bank().operation(request.signal().type()).precision());
  }

  /** {@return the level of the hits that were kept, where no threshold has given one} */
  private double level() {
    double least = Rounding.ANY;
    for (Selection selection :
        query.open() && query.compares() ? selections : List.<Selection>of()) {
      double floor = selection.best().floor();
      least =
          Math.min(
              least,
              floor == Double.NEGATIVE_INFINITY
                  ? searches.rounding.level(selection.hits())
                  : searches.rounding.level(floor));
    }
    return least;
  }

  /** {@return the highest peak of the signal that was searched} */
  private double searchWhole(Request request, Finder finder) {
    Signal signal = request.signal();
    long length = engine.bank().longestOutput(signal.length());
    Tile own = query.share().of(Tile.of(signal.channels(), 1, length));
    long end = own.position() + own.count();
    int margin = query.peaks().width();
    List<Job> jobs = new ArrayList<>();
    for (Job job :
        Bands.channels(
            engine.plan(request, finder.sink(), range),
            own.channel(),
            own.channel() + own.channels())) {
      Tile tile = job.tile().between(own.position() - margin, end + margin);
      if (own.count() > 0 && tile.count() > 0) {
        jobs.add(job.on(tile, job.sink()));
      }
    }
    engine.expect(jobs.stream().mapToDouble(job -> job.tile().volume()).sum());
    for (List<Job> band : jobs.isEmpty() ? List.<List<Job>>of() : finder.bands(jobs)) {
      selections.forEach(selection -> selection.startRows(own.position(), end));
      search(finder, band);
      selections.forEach(Selection::endRows);
    }
    return finder.loudest();
  }

  private void search(Finder finder, List<Job> band) {
    Tile bounds = Bands.bounds(band);
    boolean fits = Bands.fit(band, engine.budget());
    long end = bounds.position() + bounds.count();
    for (long from = bounds.position(); from < end; ) {
      long planned = pace.end(band, from, end, fits);
      Window window = new Window(from, planned);
      finder.find(band, window);
      for (Selection selection : selections) {
        if (window.to() < planned) {
          selection.cut(window);
        }
        selection.advance(window.to());
      }
      pace.passed(band, window, planned);
      from = window.to();
    }
  }

  /** Hands over, sorted, the hits that no later sample can change. */
  public HitList settled() {
    return take(false);
  }

  /** Ends the search and hands over, sorted, the hits that are left. */
  public HitList rest() {
    selections.forEach(Selection::endRows);
    HitList hits = take(true);
    range.check();
    return hits;
  }

  private HitList take(boolean last) {
    int rows = engine.bank().rowsPerChannel();
    int sums = selections.size();
    HitList all = new HitList(query.withValue());
    for (int sum = 0; sum < sums; sum++) {
      HitList hits = selections.get(sum).take(last).sorted();
      checkRange(hits);
      if (sums == 1) {
        return hits;
      }
      for (int i = 0; i < hits.size(); i++) {
        hits.move(i, (hits.row(i) / rows * sums + sum) * rows + hits.row(i) % rows, hits.sample(i));
      }
      all.addAll(hits);
    }
    return all.sorted();
  }

  /** Only each row's largest hit matters to the check. */
  private void checkRange(HitList sorted) {
    double largest = 0;
    for (int i = 0; i < sorted.size(); i++) {
      double size = Math.abs(sorted.statistic(i));
      largest = size > largest ? size : largest;
      if (i + 1 == sorted.size() || sorted.row(i + 1) != sorted.row(i)) {
        range.result(sorted.row(i), largest);
        largest = 0;
      }
    }
  }
}
