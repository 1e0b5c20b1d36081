package org.overlapsave.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.overlapsave.BankBuilder;
import org.overlapsave.FilterBank;
import org.overlapsave.Mode;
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

  BankBuilder builder(List<Samples> filters) {
    BankBuilder builder =
        FilterBank.of(filters)
            .mode(mode)
            .correlate(correlate)
            .method(method)
            .convLength(convLength);
    return past == null ? builder : builder.past(past);
  }
}
