package org.overlapsave.cli;

import org.jspecify.annotations.Nullable;
import org.overlapsave.sweep.Variant;
import picocli.CommandLine.Option;

/** The {@code --variant} option of the commands that read the original's timing files. */
final class TimingsVariantOption {
  @Option(
      names = "--variant",
      paramLabel = "VARIANT",
      description = "c2c, r2r, c2c-pp or r2r-pp, for .dat files whose names do not say.")
  @Nullable Variant variant;
}
