package org.overlapsave;

import java.util.List;
import org.overlapsave.internal.run.Extent;
import org.overlapsave.internal.run.Feed;
import org.overlapsave.internal.run.Pipeline;
import org.overlapsave.internal.run.Signal;
import org.overlapsave.internal.run.Target;
import org.overlapsave.internal.run.Window;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/**
 * Convolves a signal that comes in blocks of any size. Joined, the results are those of one call on
 * the whole signal, to rounding. Each sample comes out as soon as all that it depends on has come
 * in.
 *
 * <p>One thread at a time uses a stream; a bank serves any number of streams. A stream holds
 * nothing on the device and needs no closing.
 */
public final class ConvolutionStream {
  private final FilterBank bank;
  private final Pipeline pipeline;
  private final Feed feed;
  private final SampleType type;
  private final Extent extent;

  ConvolutionStream(FilterBank bank, Pipeline pipeline, Feed feed, SampleType type) {
    this.bank = bank;
    this.pipeline = pipeline;
    this.feed = feed;
    this.type = type;
    this.extent = pipeline.extent(type);
  }

  /**
   * {@return the output that a block makes known, in new arrays} Rows are never longer than the
   * block. A block with a NaN or an infinity is refused, and the stream stays as it was.
   */
  public List<Samples> push(Samples block) {
    return feed.push(block, (signal, window, origin) -> intoNewRows(signal, window));
  }

  /**
   * As {@link #push(Samples)}, into the start of your rows. Make them as long as the block.
   *
   * @return the samples written to each row
   */
  public int push(Samples block, List<Samples> output) {
    int count = feed.due(block.length());
    bank.checkRows(output.size());
    for (Samples row : output) {
      bank.checkRow(row.type(), Math.min(count, row.length()), type, count);
    }
    return feed.push(
        HostRows.apart(block, output),
        (signal, window, origin) -> {
          pipeline.store(signal, window, extent, Target.of(output));
          return count;
        });
  }

  /**
   * Ends the signal.
   *
   * @return the rest of the output
   * @throws org.overlapsave.model.InputException if a filter's whole output was too small for its
   *     type
   */
  public List<Samples> finish() {
    List<Samples> rest = feed.finish((signal, window, origin) -> intoNewRows(signal, window));
    extent.check();
    return rest;
  }

  private List<Samples> intoNewRows(Signal signal, Window window) {
    List<Samples> rows =
        HostRows.allocate(bank.outputType(type), bank.filterCount(), window.count());
    pipeline.store(signal, window, extent, Target.of(rows));
    return rows;
  }
}
