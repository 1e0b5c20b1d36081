package org.overlapsave.bench.library;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.overlapsave.ConvolutionStream;
import org.overlapsave.FilterBank;
import org.overlapsave.SampleBuffer;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/** The ways into and out of a bank. */
enum Route {
  DEVICE,
  PINNED,
  ARRAYS,
  STREAM,
  DETECT_DEVICE,
  DETECT_ARRAY,
  /** Each call opens a bank of its own from arrays, searches an array, and closes the bank. */
  OPEN_AND_DETECT;

  Call call(FilterBank bank, Problem problem) {
    return call(bank, problem, Goal.THRESHOLD);
  }

  Call call(FilterBank bank, Problem problem, Goal goal) {
    List<Samples> signal = problem.channels();
    return switch (this) {
      case DEVICE, PINNED -> buffers(bank, problem);
      case ARRAYS -> {
        List<Samples> rows = rows(bank, problem, problem.outputLength());
        yield new Call(
            () -> bank.convolve(signal, rows),
            () -> problem.verify((row, from, count) -> rows.get(row).slice(from, count)));
      }
      case STREAM -> stream(bank, problem);
      case DETECT_DEVICE -> {
        SampleBuffer resident = holding(bank, problem);
        yield goal.call(problem, search -> bank.detect(resident, search));
      }
      case DETECT_ARRAY -> goal.call(problem, search -> bank.detect(signal, search));
      case OPEN_AND_DETECT ->
          goal.call(
              problem,
              search -> {
                try (FilterBank own = problem.open()) {
                  return own.detect(signal, search);
                }
              });
    };
  }

  private Call buffers(FilterBank bank, Problem problem) {
    SampleBuffer signal = holding(bank, problem);
    SampleBuffer output =
        buffer(bank, bank.outputType(signal.type()), problem.size().rows(), problem.outputLength());
    Problem.Answer view =
        (row, from, count) -> {
          Samples samples = Samples.allocate(output.type(), count);
          output.read(row, from, samples);
          return samples;
        };
    return new Call(() -> bank.convolve(signal, output), () -> problem.verify(view));
  }

  /**
   * The stream gets one block over and over, so its output repeats once the filters are full. The
   * block's length must be a multiple of the decimation.
   */
  private static Call stream(FilterBank bank, Problem problem) {
    Dimensions size = problem.size();
    int count = size.length() / size.decimation();
    List<Samples> rows = rows(bank, problem, count);
    ConvolutionStream stream = bank.stream(size.type(), size.channels());
    int blocks = (size.taps() + 2 * size.decimation()) / size.length() + 2;
    for (int i = 0; i < blocks; i++) {
      stream.push(problem.channels(), rows);
    }
    // In mode valid, a signal that is shorter than a filter would start elsewhere.
    Problem whole =
        new Problem(
            problem.device(),
            size.withLength(blocks * size.length()),
            problem.channels(),
            problem.filters());
    int ahead = IntStream.range(0, size.rowsPerChannel()).map(whole::lookAhead).max().orElseThrow();
    long first =
        Plan.ceilDiv((long) blocks * size.length() - ahead, size.decimation())
            - size.post().reach()
            - count;
    Problem.Answer reference =
        (row, from, length) -> {
          Samples repeated = Samples.allocate(size.type(), blocks * size.length());
          repeated
              .split(blocks)
              .forEach(problem.channels().get(row / size.rowsPerChannel())::copyTo);
          return problem.expected(
              repeated, row, whole.lookAhead(row) + (first + from) * size.decimation(), length);
        };
    return new Call(
        () -> stream.push(problem.channels(), rows),
        () ->
            problem.verify(
                (row, from, length) -> rows.get(row).slice(from, length), count, reference));
  }

  private static List<Samples> rows(FilterBank bank, Problem problem, int length) {
    return Stream.generate(() -> Samples.allocate(bank.outputType(problem.size().type()), length))
        .limit(problem.size().rows())
        .toList();
  }

  SampleBuffer holding(FilterBank bank, Problem problem) {
    Dimensions size = problem.size();
    SampleBuffer buffer = buffer(bank, size.type(), size.channels(), size.length());
    for (int c = 0; c < size.channels(); c++) {
      buffer.write(c, 0, problem.channels().get(c));
    }
    return buffer;
  }

  private SampleBuffer buffer(FilterBank bank, SampleType type, int rows, int length) {
    return this == PINNED
        ? bank.pinnedBuffer(type, rows, length)
        : bank.deviceBuffer(type, rows, length);
  }
}
