package org.overlapsave.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.overlapsave.BankBuilder;
import org.overlapsave.FilterBank;
import org.overlapsave.Mode;
import org.overlapsave.io.JobInputs;
import org.overlapsave.io.OutputShape;
import org.overlapsave.io.Recording;
import org.overlapsave.io.SignalInput;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Method;
import picocli.CommandLine.Option;

/** The options of the filter bank in {@code convolve} and {@code detect}. */
final class BankOptions {
  @Option(
      names = "--mode",
      paramLabel = "MODE",
      description = "same (the default), full or valid, as in SciPy.")
  private Mode mode = Mode.SAME;

  @Option(
      names = "--past",
      paramLabel = "N",
      description =
          "In mode same, the taps that meet earlier samples: one less than all is causal."
              + " Default: half.")
  private @Nullable Integer past;

  @Option(names = "--correlate", description = "Reverse and conjugate the filters.")
  private boolean correlate;

  @Option(
      names = "--filter-count",
      paramLabel = "N",
      converter = Count.class,
      description = "Split FILTERS into this many filters: its blocks of text, or equal parts.")
  @Nullable Integer filterCount;

  @Option(
      names = "--method",
      paramLabel = "METHOD",
      description = "shared or fft. Default: the faster.")
  private @Nullable Method method;

  @Option(
      names = "--conv-length",
      paramLabel = "N",
      converter = Count.class,
      description = "The FFT size of a segment, a power of two. Default: the fastest.")
  private int convLength;

  @Option(
      names = "--channels",
      paramLabel = "C",
      converter = Count.class,
      description = "The channels that are interleaved in a raw signal, or are blocks of its text.")
  @Nullable Integer channels;

  @Option(
      names = "--channel-axis",
      paramLabel = "AXIS",
      description = "0 if each row of an .npy signal is a channel, 1 if each column is.")
  private @Nullable Integer channelAxis;

  @Option(
      names = "--rate",
      paramLabel = "HZ",
      description = "The samples in a second, if no file says. Default: 1.")
  private @Nullable Double rate;

  @Option(names = "--paired", description = "Take channel i through filter i alone.")
  private boolean paired;

  @Option(
      names = "--shift",
      paramLabel = "HZ",
      description =
          "Move each of these frequencies to 0 before the filters: a list, or FROM..TO:STEP.")
  private @Nullable FrequencyList shifts;

  @Option(
      names = "--decimate",
      paramLabel = "D",
      converter = Count.class,
      description = "Keep every D-th output sample.")
  private int decimation = 1;

  @Option(
      names = "--post-file",
      paramLabel = "STEP.cl",
      description = "Run this OpenCL function on each output sample.")
  @Nullable Path postFile;

  @Nullable Integer channelAxis() {
    if (channelAxis != null && channelAxis != 0 && channelAxis != 1) {
      throw new InputException("--channel-axis is 0 or 1, not %d", channelAxis);
    }
    return channelAxis;
  }

  @Nullable Double rate() {
    if (rate != null && !(rate > 0 && Double.isFinite(rate))) {
      throw new InputException("--rate must be a number above 0, not %s", rate);
    }
    return rate;
  }

  int decimation() {
    return decimation;
  }

  boolean shifted() {
    return shifts != null;
  }

  BankBuilder builder(JobInputs inputs) {
    BankBuilder builder =
        FilterBank.of(inputs.filters())
            .precision(inputs.precision())
            .mode(mode)
            .correlate(correlate)
            .paired(paired)
            .decimate(decimation)
            .method(method)
            .convLength(convLength);
    if (past != null) {
      builder.past(past);
    }
    if (shifts != null) {
      builder
          .shift(shifts.toArray())
          .rate(inputs.recording().hasRate() ? inputs.recording().rate() : 1);
    }
    return builder.postFile(postFile);
  }

  /** {@return what {@code convolve} writes} An axis of size 1 is there only if FILTERS has it. */
  OutputShape shape(JobInputs inputs, FilterBank bank) {
    SignalInput signal = inputs.signal();
    long perChannel = bank.outputRows(signal.channels()) / signal.channels();
    List<Long> axes = new ArrayList<>();
    if (signal.channels() > 1) {
      axes.add((long) signal.channels());
    }
    boolean filterAxis =
        (inputs.bankHasRows() || filterCount != null) && !(paired && signal.channels() > 1);
    if (perChannel > 1 || filterAxis) {
      axes.add(perChannel);
    }
    List<Double> moves = shifts == null ? List.of(0.0) : shifts.values();
    Recording recording =
        new Recording(
            inputs.recording().rate() / decimation,
            moves.size() == 1 ? inputs.recording().frequency() + moves.get(0) : Double.NaN);
    OptionalLong length = signal.length().stream().map(bank::outputLength).findFirst();
    return new OutputShape(bank.outputType(signal.type()), axes, length, recording);
  }
}
