package org.overlapsave.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.overlapsave.BankBuilder;
import org.overlapsave.FilterBank;
import org.overlapsave.Mode;
import org.overlapsave.io.JobInputs;
import org.overlapsave.io.OutputShape;
import org.overlapsave.io.SignalInput;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Method;
import org.overlapsave.model.Samples;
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
      description = "Split FILTERS into this many filters of one length.")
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
    return 1;
  }

  BankBuilder builder(JobInputs inputs) {
    List<Samples> filters = new ArrayList<>();
    for (int f = 0; f < inputs.filters().count(); f++) {
      filters.add(Samples.allocate(inputs.filters().type(), inputs.filters().length(f)));
      inputs.filters().read(f, filters.get(f));
    }
    BankBuilder builder =
        FilterBank.of(filters)
            .precision(inputs.precision())
            .mode(mode)
            .correlate(correlate)
            .method(method)
            .convLength(convLength);
    return past == null ? builder : builder.past(past);
  }

  /** {@return what {@code convolve} writes} */
  OutputShape shape(JobInputs inputs, FilterBank bank) {
    SignalInput signal = inputs.signal();
    if (signal.channels() > 1 || signal.type().integer()) {
      throw new InputException("the library takes no channels or integers yet");
    }
    List<Long> axes =
        inputs.bankHasRows() || filterCount != null
            ? List.of((long) bank.filterCount())
            : List.of();
    OptionalLong length = signal.length().stream().map(bank::outputLength).findFirst();
    return new OutputShape(bank.outputType(signal.type()), axes, length, inputs.recording());
  }
}
