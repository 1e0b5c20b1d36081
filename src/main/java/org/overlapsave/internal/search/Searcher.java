package org.overlapsave.internal.search;

import java.util.List;
import java.util.stream.DoubleStream;
import org.overlapsave.internal.device.HitList;
import org.overlapsave.internal.run.Engine;
import org.overlapsave.internal.run.Job;
import org.overlapsave.internal.run.Request;
import org.overlapsave.internal.scale.RangeCheck;
import org.overlapsave.model.SampleType;

/**
 * A search in progress. It goes through the output in windows of time, each over all rows, and
 * gives each window's hits to the selection. Most searches are one window. One for the K largest
 * starts with a short one and widens, so that each meets a threshold that those before have raised.
 */
public final class Searcher {
  private static final int FIRST_HITS = 1 << 13;
  private static final int WINDOW_HITS = 1 << 21;
  private static final int GROWTH = 32;

  private final Engine engine;
  private final Query query;
  private final RangeCheck range;
  private final Selection selection;
  private final Capacity capacity;
  private long width;

  public Searcher(Engine engine, Query query, SampleType signal, int channels) {
    this.engine = engine;
    this.query = query;
    this.range = engine.rangeCheck(signal, channels);
    this.selection = new Selection(query, engine.bank().shifts());
    this.capacity = new Capacity(engine.budget());
    int rows = engine.bank().rows(channels);
    if (query.top() > 0) {
      width = Math.max(FIRST_HITS, 2L * query.top()) / rows + 1;
    } else {
      boolean dense =
          query.width() > 0 && DoubleStream.of(query.thresholds()).anyMatch(t -> t <= 0);
      width = dense ? WINDOW_HITS / rows + 1 : Long.MAX_VALUE;
    }
  }

  /** Searches a request, which follows the one before it in time. It needs a call in progress. */
  public void search(Request request) {
    List<Job> jobs = engine.plan(request, collector(), range);
    long end =
        jobs.stream().mapToLong(job -> job.tile().position() + job.tile().count()).max().orElse(0);
    for (long from = request.from(); from < end; ) {
      long to = from + Math.min(width, end - from);
      Collector collector = collector();
      for (Job job : jobs) {
        collector.search(engine, job.on(job.tile().between(from, to), collector));
      }
      selection.offer(collector.hits().sorted(), to);
      if (to - from == width) {
        double growth = Math.min(GROWTH, (double) WINDOW_HITS / (collector.hits().size() + 1));
        width = Math.max(1, (long) (width * growth));
      }
      from = to;
    }
  }

  private Collector collector() {
    return new Collector(engine.bank(), selection.thresholds(), query.withValue(), capacity);
  }

  /** Hands over, sorted, the hits that no later sample can change. */
  public HitList settled() {
    HitList hits = selection.settled();
    for (int i = 0; i < hits.size(); i++) {
      range.result(hits.row(i), hits.statistic(i));
    }
    return hits;
  }

  /** Ends the search and hands over, sorted, the hits that are left. */
  public HitList rest() {
    selection.end();
    HitList hits = settled();
    range.check();
    return hits;
  }
}
