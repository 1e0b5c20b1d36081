package org.overlapsave;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;
import org.overlapsave.model.SignalSource;

/** The ways to hand a bank a signal. All must give the same answer. */
enum Way {
  ARRAYS,
  SOURCE,
  PINNED,
  DEVICE,
  STREAM;

  List<Samples> convolve(FilterBank bank, Scenario job, Random random) {
    Samples signal = job.signal();
    int length = (int) bank.outputLength(signal.length());
    List<Samples> rows = rows(bank, signal.type(), length);
    switch (this) {
      case ARRAYS -> bank.convolve(signal, rows);
      case SOURCE ->
          bank.convolve(
              source(signal),
              (filter, at, part) -> part.copyTo(rows.get(filter).slice((int) at, part.length())));
      case PINNED, DEVICE -> {
        Way outward = Scenario.pick(random, PINNED, DEVICE);
        try (SampleBuffer in = holding(bank, job);
            SampleBuffer out = outward.buffer(bank, job.outputType(), rows.size(), length)) {
          bank.convolve(in, out);
          return IntStream.range(0, rows.size()).mapToObj(out::read).toList();
        }
      }
      case STREAM -> {
        ConvolutionStream stream = bank.stream(signal.type());
        int at = 0;
        for (Samples block : job.blocks(random)) {
          at +=
              append(
                  random.nextBoolean() ? stream.push(block) : push(bank, stream, block), rows, at);
        }
        int total = at + append(stream.finish(), rows, at);
        return rows.stream().map(row -> row.slice(0, total)).toList();
      }
    }
    return rows;
  }

  List<Hit> detect(FilterBank bank, Scenario job, Search search, Random random) {
    return switch (this) {
      case ARRAYS -> bank.detect(job.signal(), search);
      case SOURCE -> bank.detect(source(job.signal()), search);
      case PINNED, DEVICE -> {
        try (SampleBuffer in = holding(bank, job)) {
          yield bank.detect(in, search);
        }
      }
      case STREAM -> {
        SearchStream stream = bank.stream(job.signal().type(), search);
        List<Hit> hits = new ArrayList<>();
        job.blocks(random).forEach(block -> hits.addAll(stream.push(block)));
        hits.addAll(stream.finish());
        // The sort is stable, so it does not hide a filter's samples coming out of order.
        hits.sort((a, b) -> a.filter() - b.filter());
        yield hits;
      }
    };
  }

  private static List<Samples> push(FilterBank bank, ConvolutionStream stream, Samples block) {
    List<Samples> rows = rows(bank, block.type(), block.length());
    int count = stream.push(block, rows);
    return rows.stream().map(row -> row.slice(0, count)).toList();
  }

  private static int append(List<Samples> parts, List<Samples> rows, int at) {
    int count = parts.get(0).length();
    for (int f = 0; f < rows.size(); f++) {
      parts.get(f).copyTo(rows.get(f).slice(at, count));
    }
    return count;
  }

  private static List<Samples> rows(FilterBank bank, SampleType signal, int length) {
    return Stream.generate(() -> Samples.allocate(bank.outputType(signal), length))
        .limit(bank.filterCount())
        .toList();
  }

  private SampleBuffer holding(FilterBank bank, Scenario job) {
    Samples signal = job.signal();
    SampleType type =
        this == PINNED ? signal.type() : SampleType.of(job.precision(), signal.type().complex());
    Samples converted = Samples.allocate(type, signal.length());
    signal.copyTo(converted);
    SampleBuffer buffer = buffer(bank, type, 1, signal.length());
    int half = signal.length() / 2;
    buffer.write(0, 0, converted.slice(0, half));
    buffer.write(0, half, converted.slice(half, signal.length() - half));
    return buffer;
  }

  private SampleBuffer buffer(FilterBank bank, SampleType type, int rows, int length) {
    return this == PINNED
        ? bank.pinnedBuffer(type, rows, length)
        : bank.deviceBuffer(type, rows, length);
  }

  static SignalSource source(Samples signal) {
    return new SignalSource() {
      @Override
      public SampleType type() {
        return signal.type();
      }

      @Override
      public long length() {
        return signal.length();
      }

      @Override
      public void read(long position, Samples into) {
        signal.slice((int) position, into.length()).copyTo(into);
      }
    };
  }
}
