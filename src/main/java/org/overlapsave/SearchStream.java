package org.overlapsave;

import org.overlapsave.internal.run.Extent;
import org.overlapsave.internal.run.Feed;
import org.overlapsave.internal.run.Pipeline;
import org.overlapsave.internal.run.Selection;
import org.overlapsave.model.Samples;

/**
 * Searches a signal that comes in blocks of any size. Together, the results are the hits of one
 * call on the whole signal, and their samples count from its start. Threads use it as they do a
 * {@link ConvolutionStream}.
 */
public final class SearchStream {
  private final Pipeline pipeline;
  private final Feed feed;
  private final Extent extent;
  private final Selection selection;

  SearchStream(Pipeline pipeline, Feed feed, Extent extent, Selection selection) {
    this.pipeline = pipeline;
    this.feed = feed;
    this.extent = extent;
    this.selection = selection;
  }

  /**
   * {@return the hits that a block settles} A peak is settled once its width has passed, and the K
   * largest only by {@link #finish}.
   */
  public Hits push(Samples block) {
    return feed.push(
        block,
        (signal, window, origin) -> {
          pipeline.detect(signal, window, extent, selection, origin);
          return new Hits(selection.settled(origin + window.count(), extent));
        });
  }

  /** {@return the remaining hits} It ends the signal. */
  public Hits finish() {
    return feed.finish(
        (signal, window, origin) -> {
          pipeline.detect(signal, window, extent, selection, origin);
          return new Hits(selection.rest(extent));
        });
  }
}
