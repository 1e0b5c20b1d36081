package org.overlapsave;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.overlapsave.model.ChannelSource;
import org.overlapsave.model.FilterSource;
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
    int length = (int) bank.outputLength(job.signal().length());
    List<Samples> rows = rows(job, length);
    switch (this) {
      case ARRAYS -> bank.convolve(job.channels(), rows);
      case SOURCE ->
          bank.convolve(
              source(job.channels()),
              (row, at, part) -> part.copyTo(rows.get(row).slice((int) at, part.length())));
      case PINNED, DEVICE -> {
        Way outward = Scenario.pick(random, PINNED, DEVICE);
        try (SampleBuffer in = holding(bank, job);
            SampleBuffer out = outward.buffer(bank, job.outputType(), rows.size(), length)) {
          bank.convolve(in, out);
          return IntStream.range(0, rows.size()).mapToObj(out::read).toList();
        }
      }
      case STREAM -> {
        ConvolutionStream stream = bank.stream(job.signal().type(), job.channels().size());
        int at = 0;
        for (List<Samples> block : job.blocks(random)) {
          at +=
              append(
                  random.nextBoolean() ? stream.push(block) : push(job, stream, block), rows, at);
        }
        int total = at + append(stream.finish(), rows, at);
        return rows.stream().map(row -> row.slice(0, total)).toList();
      }
    }
    return rows;
  }

  List<Hit> detect(FilterBank bank, Scenario job, Search search, Random random) {
    return switch (this) {
      case ARRAYS -> bank.detect(job.channels(), search);
      case SOURCE -> bank.detect(source(job.channels()), search);
      case PINNED, DEVICE -> {
        try (SampleBuffer in = holding(bank, job)) {
          yield bank.detect(in, search);
        }
      }
      case STREAM -> {
        SearchStream stream = bank.stream(job.signal().type(), job.channels().size(), search);
        List<Hit> hits = new ArrayList<>();
        job.blocks(random).forEach(block -> hits.addAll(stream.push(block)));
        hits.addAll(stream.finish());
        // The sort is stable, so it does not hide a row's samples coming out of order.
        hits.sort(
            Comparator.comparingInt(Hit::channel)
                .thenComparingInt(Hit::filter)
                .thenComparingDouble(Hit::shift));
        yield hits;
      }
    };
  }

  private static List<Samples> push(Scenario job, ConvolutionStream stream, List<Samples> block) {
    List<Samples> rows =
        rows(job, (block.get(0).length() + job.decimation() - 1) / job.decimation());
    int count = stream.push(block, rows);
    return rows.stream().map(row -> row.slice(0, count)).toList();
  }

  private static int append(List<Samples> parts, List<Samples> rows, int at) {
    int count = parts.get(0).length();
    for (int row = 0; row < rows.size(); row++) {
      parts.get(row).copyTo(rows.get(row).slice(at, count));
    }
    return count;
  }

  private static List<Samples> rows(Scenario job, int length) {
    return Samples.allocate(job.outputType(), job.rows() * length).split(job.rows());
  }

  private SampleBuffer holding(FilterBank bank, Scenario job) {
    int length = job.signal().length();
    SampleBuffer buffer = buffer(bank, job.signal().type(), job.channels().size(), length);
    for (int c = 0; c < job.channels().size(); c++) {
      buffer.write(c, 0, job.channels().get(c).slice(0, length / 2));
      buffer.write(c, length / 2, job.channels().get(c).slice(length / 2, length - length / 2));
    }
    return buffer;
  }

  private SampleBuffer buffer(FilterBank bank, SampleType type, int rows, int length) {
    return this == PINNED
        ? bank.pinnedBuffer(type, rows, length)
        : bank.deviceBuffer(type, rows, length);
  }

  static SignalSource source(Samples signal) {
    return source(
        signal.type(),
        signal.length(),
        (position, into) -> signal.slice(position.intValue(), into.length()).copyTo(into));
  }

  static SignalSource source(SampleType type, long length, BiConsumer<Long, Samples> reader) {
    return new SignalSource() {
      @Override
      public SampleType type() {
        return type;
      }

      @Override
      public long length() {
        return length;
      }

      @Override
      public void read(long position, Samples into) {
        reader.accept(position, into);
      }
    };
  }

  static SignalSource source(List<Samples> channels) {
    return new ChannelSource() {
      @Override
      public SampleType type() {
        return channels.get(0).type();
      }

      @Override
      public long length() {
        return channels.get(0).length();
      }

      @Override
      public int channels() {
        return channels.size();
      }

      @Override
      public void read(int channel, long position, Samples into) {
        channels.get(channel).slice((int) position, into.length()).copyTo(into);
      }
    };
  }

  static FilterSource filterSource(List<Samples> filters) {
    return new FilterSource() {
      @Override
      public SampleType type() {
        return filters.get(0).type();
      }

      @Override
      public int count() {
        return filters.size();
      }

      @Override
      public int length(int filter) {
        return filters.get(filter).length();
      }

      @Override
      public void read(int filter, Samples into) {
        filters.get(filter).copyTo(into);
      }
    };
  }
}
