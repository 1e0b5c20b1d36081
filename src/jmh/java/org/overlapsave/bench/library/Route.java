package org.overlapsave.bench.library;

import java.util.List;
import java.util.stream.Stream;
import org.overlapsave.ConvolutionStream;
import org.overlapsave.FilterBank;
import org.overlapsave.Hits;
import org.overlapsave.SampleBuffer;
import org.overlapsave.Search;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/** The ways into and out of a bank. */
enum Route {
  DEVICE,
  PINNED,
  ARRAYS,
  STREAM,
  DETECT_DEVICE,
  DETECT_ARRAY;

  @FunctionalInterface
  private interface Detection {
    Hits run();
  }

  Call call(FilterBank bank, Problem problem) {
    Samples signal = problem.signal();
    return switch (this) {
      case DEVICE, PINNED -> buffers(bank, problem);
      case ARRAYS -> {
        List<Samples> rows = rows(bank, signal.type(), problem.outputLength());
        yield new Call(
            () -> bank.convolve(signal, rows),
            () -> problem.verify((filter, from, count) -> rows.get(filter).slice(from, count)));
      }
      case STREAM -> stream(bank, problem);
      case DETECT_DEVICE -> {
        SampleBuffer resident = holding(bank, signal);
        Search search = Search.atLeast(problem.thresholds());
        yield search(problem, () -> bank.detect(resident, search));
      }
      case DETECT_ARRAY -> {
        Search search = Search.atLeast(problem.thresholds());
        yield search(problem, () -> bank.detect(signal, search));
      }
    };
  }

  private Call buffers(FilterBank bank, Problem problem) {
    SampleBuffer signal = holding(bank, problem.signal());
    SampleBuffer output =
        buffer(bank, bank.outputType(signal.type()), bank.filterCount(), problem.outputLength());
    Problem.Output view =
        (filter, from, count) -> {
          Samples samples = Samples.allocate(output.type(), count);
          output.read(filter, from, samples);
          return samples;
        };
    return new Call(() -> bank.convolve(signal, output), () -> problem.verify(view));
  }

  /** The stream gets one block over and over, so its output repeats once the filter is full. */
  private static Call stream(FilterBank bank, Problem problem) {
    Samples block = problem.signal();
    List<Samples> rows = rows(bank, block.type(), block.length());
    ConvolutionStream stream = bank.stream(block.type());
    for (int i = 0; i < problem.blocksToFill(); i++) {
      stream.push(block, rows);
    }
    return new Call(
        () -> stream.push(block, rows),
        () -> problem.verifyRepeated((filter, from, count) -> rows.get(filter).slice(from, count)));
  }

  private static Call search(Problem problem, Detection search) {
    return new Call(search::run, () -> problem.verifyHits(search.run()));
  }

  private static List<Samples> rows(FilterBank bank, SampleType signal, int length) {
    return Stream.generate(() -> Samples.allocate(bank.outputType(signal), length))
        .limit(bank.filterCount())
        .toList();
  }

  private SampleBuffer holding(FilterBank bank, Samples signal) {
    SampleBuffer buffer = buffer(bank, signal.type(), 1, signal.length());
    buffer.write(0, 0, signal);
    return buffer;
  }

  private SampleBuffer buffer(FilterBank bank, SampleType type, int rows, int length) {
    return this == PINNED
        ? bank.pinnedBuffer(type, rows, length)
        : bank.deviceBuffer(type, rows, length);
  }
}
