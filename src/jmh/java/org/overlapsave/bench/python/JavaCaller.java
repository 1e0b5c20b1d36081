package org.overlapsave.bench.python;

import java.util.List;
import java.util.stream.IntStream;
import org.overlapsave.FilterBank;
import org.overlapsave.Search;
import org.overlapsave.model.ChannelSource;
import org.overlapsave.model.OutputSink;
import org.overlapsave.model.Samples;

/**
 * Makes and times the calls of a Java program, on Java's own arrays. It runs in Python's process,
 * so that the two can take turns on one bank.
 */
public final class JavaCaller {
  private final FilterBank bank;
  private final List<Samples> channels;
  private final List<Samples> output;

  public JavaCaller(FilterBank bank, ChannelSource signal) {
    this.bank = bank;
    int length = Math.toIntExact(signal.length());
    this.channels =
        IntStream.range(0, signal.channels())
            .mapToObj(channel -> Samples.allocate(signal.type(), length))
            .toList();
    for (int channel = 0; channel < channels.size(); channel++) {
      signal.read(channel, 0, channels.get(channel));
    }
    int outputLength = Math.toIntExact(bank.outputLength(length));
    this.output =
        IntStream.range(0, bank.outputRows(channels.size()))
            .mapToObj(row -> Samples.allocate(bank.outputType(signal.type()), outputLength))
            .toList();
  }

  /** {@return the seconds that so many convolutions take} */
  public double convolve(int calls) {
    return seconds(calls, () -> bank.convolve(channels, output));
  }

  /** {@return the seconds that so many searches for the largest samples take} */
  public double detect(int calls, int top) {
    Search search = Search.all().top(top);
    return seconds(calls, () -> bank.detect(channels, search));
  }

  /** Hands over the latest convolution, to be checked. */
  public void copyOutput(OutputSink to) {
    for (int row = 0; row < output.size(); row++) {
      to.write(row, 0, output.get(row));
    }
  }

  private static double seconds(int calls, Runnable call) {
    long start = System.nanoTime();
    for (int i = 0; i < calls; i++) {
      call.run();
    }
    return (System.nanoTime() - start) / 1e9;
  }
}
