package org.overlapsave;

import java.util.List;
import java.util.function.Function;
import org.overlapsave.internal.host.InPlaceRows;
import org.overlapsave.internal.run.Feed;
import org.overlapsave.internal.run.Request;
import org.overlapsave.internal.run.Target;
import org.overlapsave.internal.scale.RangeCheck;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/**
 * Convolves a signal that comes in blocks of any size. Joined, the results are those of one call on
 * the whole signal, to rounding. Each sample comes out as soon as all that it depends on has come
 * in.
 *
 * <p>One thread at a time uses a stream; a bank serves any number of streams. The bank keeps the
 * history of the latest on the device. A stream owns nothing there, and needs no closing.
 */
public final class ConvolutionStream {
  private final FilterBank bank;
  private final Feed feed;
  private final SampleType type;
  private final int channels;
  private final RangeCheck range;

  ConvolutionStream(FilterBank bank, SampleType type, int channels) {
    bank.outputLength(1);
    this.bank = bank;
    this.feed = new Feed(bank.engine, type, channels);
    this.type = type;
    this.channels = channels;
    this.range = bank.engine.rangeCheck(type, channels);
  }

  /**
   * {@return the output that a block makes known, in new arrays} Rows are never longer than the
   * block. A block with a NaN or an infinity is refused, and the stream stays as it was.
   */
  public List<Samples> push(Samples block) {
    return push(List.of(block));
  }

  /** {@return as {@link #push(Samples)}, for a block with a row for each channel} */
  public List<Samples> push(List<Samples> block) {
    return bank.keptAlive(() -> feed.push(HostRows.channels(block), this::intoNewRows));
  }

  /**
   * As {@link #push(Samples)}, into the start of your rows. Make them as long as the block, divided
   * by the decimation and rounded up.
   *
   * @return the samples written to each row
   */
  public int push(Samples block, List<Samples> output) {
    return push(List.of(block), output);
  }

  /** {@return as {@link #push(Samples, List)}, for a block with a row for each channel} */
  public int push(List<Samples> block, List<Samples> output) {
    List<Samples> given = HostRows.channels(block);
    List<Samples> rows = List.copyOf(output);
    int count = feed.due(given.get(0).length());
    HostRows.checkCount(bank.engine.bank(), rows.size(), channels);
    SampleType needed = bank.outputType(type);
    HostRows.forEach(
        rows, row -> HostRows.check(row.type(), Math.min(count, row.length()), needed, count));
    Function<Request, Integer> store =
        request -> {
          bank.engine.store(request, Target.of(rows), range);
          return count;
        };
    List<Samples> safe =
        output instanceof InPlaceRows.RowList ? given : HostRows.apart(given, rows);
    return bank.keptAlive(() -> feed.push(safe, store));
  }

  /**
   * Ends the signal.
   *
   * @return the rest of the output
   * @throws org.overlapsave.model.InputException if a filter's whole output was too small for its
   *     type
   */
  public List<Samples> finish() {
    List<Samples> rest = bank.keptAlive(() -> feed.finish(this::intoNewRows));
    range.check();
    return rest;
  }

  private List<Samples> intoNewRows(Request request) {
    long length = request.signal().length();
    long end = length == 0 ? 0 : Math.min(request.to(), bank.outputLength(length));
    List<Samples> rows =
        HostRows.allocate(bank.outputType(type), bank.outputRows(channels), end - request.from());
    bank.engine.store(request, Target.of(rows), range);
    return rows;
  }
}
