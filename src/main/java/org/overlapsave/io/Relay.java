package org.overlapsave.io;

import java.io.IOException;
import java.util.List;
import java.util.function.LongConsumer;
import org.overlapsave.ConvolutionStream;
import org.overlapsave.Hits;
import org.overlapsave.SearchStream;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Samples;

/**
 * Passes a signal through one of the library's streams, block by block, in constant memory. While a
 * block is computed, a pipe's next is read and the last one's output is written.
 */
public final class Relay {
  /** A block and its output, large enough that a call's fixed cost does not show. */
  private static final long BLOCK_BYTES = Math.min(1 << 24, Runtime.getRuntime().maxMemory() / 8);

  private static final long LARGEST_ARRAY = 1 << 30;

  /** Long filters need long blocks, and may take this much for them. */
  private static final long MOST_BYTES =
      Math.min(LARGEST_ARRAY, Runtime.getRuntime().maxMemory() / 8);

  /** Every sample of a block may be a hit, and the heap should hold them. */
  private static final long MOST_HITS = Runtime.getRuntime().maxMemory() / 256;

  /**
   * The blocks are reused, but each call leaves some small objects behind. Java would let those
   * fill a young generation that is sized by the machine's memory, and a jar cannot ask for a
   * smaller one. A collection takes about 10 ms, and one in this time keeps an endless pipe's
   * memory level.
   */
  private static final long COLLECTION_NANOS = 4_000_000_000L;

  private static final int FILTER_LENGTHS_IN_A_BLOCK = 8;
  private static final int SHORTEST_GOOD_BLOCK = 1 << 12;

  private final SignalInput signal;
  private final int block;
  private final int outputBlock;
  private final boolean efficient;
  private final Meter meter;

  /** Takes the hits that a block has settled. */
  @FunctionalInterface
  public interface HitSink {
    void write(Hits hits) throws IOException;
  }

  /**
   * Chooses the size of the blocks.
   *
   * @param outputBytes the size of one sample of every row of output, or 0 for a search
   */
  public Relay(JobInputs inputs, long outputBytes, int decimation, Meter meter) {
    this.signal = inputs.signal();
    this.meter = meter;
    double frameBytes =
        (double) signal.channels() * signal.type().bytes() + (double) outputBytes / decimation;
    long length = signal.length().orElse(Long.MAX_VALUE);
    long good = Math.max(SHORTEST_GOOD_BLOCK, (long) FILTER_LENGTHS_IN_A_BLOCK * inputs.taps());
    double most = MOST_BYTES / frameBytes;
    double wanted = BLOCK_BYTES / frameBytes;
    if (outputBytes == 0) {
      wanted = Math.min(wanted, (double) MOST_HITS / signal.channels() / inputs.filters().count());
    }
    block =
        (int)
            Math.max(1, Math.min((double) length, Math.min(most, Math.max(wanted, (double) good))));
    outputBlock = (block - 1) / decimation + 1;
    efficient = block >= Math.min(length, good);
  }

  /** {@return whether the blocks are long enough to run about as fast as a whole signal does} */
  public boolean efficient() {
    return efficient;
  }

  /** Gives all output to the sink, which is called on another thread. */
  public void convolve(ConvolutionStream stream, OutputShape shape, FrameSink sink)
      throws IOException {
    List<List<Samples>> outputs =
        List.of(
            Frames.allocate(shape.type(), shape.rows(), outputBlock),
            Frames.allocate(shape.type(), shape.rows(), outputBlock));
    try (WriteBehind writer = new WriteBehind(sink)) {
      forEachBlock(
          "Computing",
          channels -> {
            List<Samples> rows = outputs.get((int) (writer.started() % 2));
            writer.write(rows, stream.push(channels, rows));
          });
      List<Samples> rest = stream.finish();
      writer.write(rest, rest.get(0).length());
    }
  }

  public void search(SearchStream stream, HitSink sink) throws IOException {
    forEachBlock("Searching", channels -> sink.write(stream.push(channels)));
    sink.write(stream.finish());
  }

  private interface BlockStep {
    void take(List<Samples> channels) throws IOException;
  }

  private void forEachBlock(String stage, BlockStep step) throws IOException {
    if ((long) signal.channels() * signal.type().bytes() > LARGEST_ARRAY) {
      throw new InputException(
          "%s has %d channels, and one sample of each is more than 1 GiB; check --channels",
          signal.name(), signal.channels());
    }
    LongConsumer progress =
        signal.piped() ? amount -> {} : meter.stage(stage, signal.length().orElseThrow());
    List<Samples> channels = Frames.allocate(signal.type(), signal.channels(), block);
    FrameSource source = signal.frames(block);
    int count = source.read(channels);
    if (count == 0) {
      signal.requireCleanEnd();
      throw new InputException("%s is empty: it has no samples", signal.name());
    }
    long collected = System.nanoTime();
    for (; count > 0; count = source.read(channels)) {
      int length = count;
      step.take(channels.stream().map(row -> row.slice(0, length)).toList());
      progress.accept(count);
      if (signal.piped() && System.nanoTime() - collected > COLLECTION_NANOS) {
        System.gc();
        collected = System.nanoTime();
      }
    }
  }
}
