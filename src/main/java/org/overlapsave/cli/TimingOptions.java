package org.overlapsave.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.overlapsave.bench.OriginalTiming;
import org.overlapsave.model.Method;
import org.overlapsave.sweep.Variant;
import picocli.CommandLine.Option;

/** What {@code r} and {@code f} need beyond the original's arguments. */
final class TimingOptions {
  @Option(
      names = "--variant",
      paramLabel = "VARIANT",
      description = "Which of the original's programs: c2c (the default), r2r, c2c-pp or r2r-pp.")
  Variant variant = Variant.C2C;

  @Option(
      names = "--timings",
      paramLabel = "FILE",
      description =
          "Append the timing row here. Default: CONV_kFFT.dat, CONV_R2R_kFFT.dat or"
              + " CONV_cuFFT.dat, as the original does.")
  private @Nullable Path timings;

  Path file(Method method) {
    return timings == null ? OriginalTiming.defaultFile(variant, method) : timings;
  }
}
