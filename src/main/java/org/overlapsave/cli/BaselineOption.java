package org.overlapsave.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --baseline} option of the commands that write tables. */
final class BaselineOption {
  @Option(
      names = "--baseline",
      paramLabel = "NAME",
      description =
          "The method that speedups are over, in methods.csv and the report. Default: fft.")
  @Nullable String name;
}
