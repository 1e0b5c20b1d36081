package org.overlapsave.internal.run;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.overlapsave.internal.host.ThreadArrays;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.InputException;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/**
 * The input side of a stream. It keeps the samples that later output still depends on, in case the
 * device no longer has them, and turns each block into a request for the output that it makes
 * known.
 */
public final class Feed {
  private final Engine engine;
  private final SampleType type;
  private final int history;

  /** What tells a slot that the samples it holds are this stream's. */
  private final Object identity = new Object();

  /** For each channel, the latest {@link #kept} samples, with room to add as many again. */
  private final Samples[] recent;

  /** For stretches that start in those samples and end in a new block. */
  private final ThreadArrays seams = new ThreadArrays();

  private int kept;
  private long received;
  private long emitted;
  private int lastBlock = 1;
  private boolean ended;

  public Feed(Engine engine, SampleType type, int channels) {
    engine.lock().checkOpen();
    engine.bank().rows(channels);
    this.engine = engine;
    this.type = type;
    this.history = Math.toIntExact(engine.bank().history());
    this.recent = new Samples[channels];
    Arrays.setAll(recent, channel -> Samples.allocate(type, 2 * history));
  }

  /** {@return the samples of each row that become known with a block} */
  public int due(int blockLength) {
    long known = Math.max(0, received + blockLength - engine.bank().lookAhead());
    return (int) (Plan.ceilDiv(known, engine.bank().options().decimation()) - emitted);
  }

  /**
   * Runs what a block makes known. A block that is refused leaves the stream as it was.
   *
   * @param block a row for each channel, all of one type and length
   */
  public <T> T push(List<Samples> block, Function<Request, T> work) {
    checkOpen();
    Samples first = block.get(0);
    if (first.type() != type || block.size() != recent.length) {
      throw new InputException(
          "the stream takes %s samples in %d channels, but the block has %s in %d",
          type.label(), recent.length, first.type().label(), block.size());
    }
    Signal.Host signal = signal(block, first.length());
    new Excerpt(signal, 0, block.size(), received, first.length()).scan();
    int count = due(first.length());
    lastBlock = Math.max(1, first.length());
    Request request = new Request(signal, emitted, emitted + count, lastBlock);
    T result = engine.call(() -> endingOnFailure(request, work));
    keep(block, first.length());
    emitted += count;
    return result;
  }

  /** If the work fails, part of the block has been used and the stream cannot go on. */
  private <T> T endingOnFailure(Request request, Function<Request, T> work) {
    ended = true;
    T result = work.apply(request);
    ended = false;
    return result;
  }

  /** Runs the rest of the output, with zeros after the last block. */
  public <T> T finish(Function<Request, T> work) {
    checkOpen();
    ended = true;
    int block = (int) Math.max(lastBlock, Math.min(received, engine.bank().lookAhead()));
    Request rest = new Request(signal(List.of(), 0), emitted, Long.MAX_VALUE, block);
    return engine.call(() -> work.apply(rest));
  }

  private Signal.Host signal(List<Samples> block, int length) {
    Signal.View view =
        (channel, position, count) -> {
          if (position >= received) {
            return block.get(channel).slice((int) (position - received), count);
          }
          int back = (int) (received - position);
          Samples old = recent[channel].slice(kept - back, Math.min(back, count));
          if (count <= back) {
            return old;
          }
          Samples joined = seams.borrow(type, count);
          old.copyTo(joined);
          block.get(channel).slice(0, count - back).copyTo(joined.slice(back, count - back));
          return joined;
        };
    return new Signal.Host(type, recent.length, received + length, view, null, identity);
  }

  private void keep(List<Samples> block, int length) {
    int fresh = Math.min(length, history);
    boolean fits = fresh == length && kept + fresh <= 2 * history;
    int old = fits ? kept : Math.min(kept, history - fresh);
    for (int channel = 0; channel < recent.length; channel++) {
      if (!fits) {
        recent[channel].slice(kept - old, old).copyTo(recent[channel]);
      }
      block.get(channel).slice(length - fresh, fresh).copyTo(recent[channel].slice(old, fresh));
    }
    kept = old + fresh;
    received += length;
  }

  private void checkOpen() {
    engine.lock().checkOpen();
    if (ended) {
      throw new IllegalStateException("the stream has finished or failed");
    }
  }
}
