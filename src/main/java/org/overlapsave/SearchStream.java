package org.overlapsave;

import java.util.List;
import java.util.function.Supplier;
import org.overlapsave.internal.device.HitList;
import org.overlapsave.internal.run.Feed;
import org.overlapsave.internal.run.Request;
import org.overlapsave.internal.search.Searcher;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/**
 * Searches a signal that comes in blocks of any size. Together, the results are the hits of one
 * call on the whole signal, and their samples count from its start. Threads use it as they do a
 * {@link ConvolutionStream}.
 */
public final class SearchStream {
  private final FilterBank bank;
  private final Feed feed;
  private final Searcher searcher;

  SearchStream(FilterBank bank, SampleType type, int channels, Search search) {
    this.bank = bank;
    search.checkForStream();
    this.feed = new Feed(bank.engine, type, channels);
    this.searcher = bank.searcher(type, channels, search);
  }

  /**
   * {@return the hits that a block settles} A peak is settled once its width has passed, and the K
   * largest only by {@link #finish}.
   */
  public Hits push(Samples block) {
    return push(List.of(block));
  }

  /** {@return as {@link #push(Samples)}, for a block with a row for each channel} */
  public Hits push(List<Samples> block) {
    return bank.keptAlive(
        () -> feed.push(HostRows.channels(block), request -> search(request, searcher::settled)));
  }

  /** {@return the remaining hits} It ends the signal. */
  public Hits finish() {
    return bank.keptAlive(() -> feed.finish(request -> search(request, searcher::rest)));
  }

  private Hits search(Request request, Supplier<HitList> result) {
    searcher.search(request);
    return bank.hits(result.get(), searcher);
  }
}
