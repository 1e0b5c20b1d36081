package org.overlapsave.internal.run;

import java.util.function.LongFunction;
import org.overlapsave.internal.host.Blocks;
import org.overlapsave.model.InputException;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/** The input side of a stream: it keeps the samples that later output still depends on. */
public final class Feed {
  /** One run of a stream, whose first sample has the number {@code origin} in the output. */
  @FunctionalInterface
  public interface Step<T> {
    T run(Signal signal, Window window, long origin);
  }

  private final Pipeline pipeline;
  private final SampleType type;
  private final LongFunction<Window> windows;
  private final long first;
  private final int reach;
  private Samples history;
  private Samples spare;
  private long received;
  private long emitted;
  private int lastBlock = 1;
  private boolean ended;

  /** {@code windows} gives the whole output of a signal of any length. */
  public Feed(Pipeline pipeline, SampleType type, LongFunction<Window> windows) {
    pipeline.turns().checkOpen();
    this.pipeline = pipeline;
    this.type = type;
    this.windows = windows;
    this.first = windows.apply(pipeline.taps().length()).first();
    this.reach = pipeline.job(type).post().reach();
    this.history = Samples.allocate(type, pipeline.job(type).memory());
    this.spare = Samples.allocate(type, history.length());
  }

  /** {@return the samples of each filter that become known with a block} */
  public int due(int blockLength) {
    return (int) (Math.max(0, received + blockLength - reach - first) - emitted);
  }

  /** Runs what a block makes known. A block that is refused leaves the stream as it was. */
  public <T> T push(Samples block, Step<T> step) {
    checkOpen();
    if (block.type() != type) {
      throw new InputException(
          "the stream takes %s samples, but the block is %s", type.label(), block.type().label());
    }
    Blocks.forEach(
        type,
        1,
        block.length(),
        (row, from, count) -> Scan.peak(block.slice(from, count), "the signal", received + from));
    int count = due(block.length());
    lastBlock = Math.max(1, block.length());
    long end = received + block.length();
    copy(block, end - spare.length(), spare);
    // If the step fails, part of the block has been used and the stream cannot go on.
    ended = true;
    T result = step.run(signal(block), new Window(first + emitted, count, lastBlock), emitted);
    ended = false;
    Samples old = history;
    history = spare;
    spare = old;
    received = end;
    emitted += count;
    return result;
  }

  /** Runs the rest of the output, with zeros after the last block. */
  public <T> T finish(Step<T> step) {
    checkOpen();
    ended = true;
    Window whole = received == 0 ? new Window(0, 0, 0) : windows.apply(received);
    long count = whole.count() - emitted;
    Window rest = new Window(whole.first() + emitted, count, Math.max(lastBlock, (int) count));
    return step.run(signal(history.slice(0, 0)), rest, emitted);
  }

  private Signal signal(Samples block) {
    Signal.View view =
        (position, count) -> {
          if (position >= received) {
            return block.slice((int) (position - received), count);
          }
          Samples joined = Samples.allocate(type, count);
          copy(block, position, joined);
          return joined;
        };
    return new Signal.Host(type, received + block.length(), view, null);
  }

  /** Fills {@code into} from {@code position} on, out of the history and the block after it. */
  private void copy(Samples block, long position, Samples into) {
    int back = (int) Math.max(0, received - position);
    int old = Math.min(back, into.length());
    history.slice(history.length() - back, old).copyTo(into);
    int rest = into.length() - old;
    block.slice((int) Math.max(0, position - received), rest).copyTo(into.slice(old, rest));
  }

  private void checkOpen() {
    pipeline.turns().checkOpen();
    if (ended) {
      throw new IllegalStateException("the stream has finished or failed");
    }
  }
}
