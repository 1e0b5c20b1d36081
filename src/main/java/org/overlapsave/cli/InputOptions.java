package org.overlapsave.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.overlapsave.model.Precision;
import org.overlapsave.table.Table;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The two files that {@code convolve}, {@code detect} and {@code f} read, and how. */
final class InputOptions {
  @Parameters(
      index = "0",
      paramLabel = "SIGNAL",
      description =
          "A file ending in npy, f32, f64, cf32, cf64 or, for text, txt, dat, csv or tsv.")
  Path signal;

  @Parameters(
      index = "1",
      paramLabel = "FILTERS",
      description = "A file with a row for each filter, or with the filters one after another.")
  Path filters;

  @Option(
      names = "--precision",
      paramLabel = "PRECISION",
      description = "single or double. Default: double if a binary input needs it, else single.")
  @Nullable Precision precision;

  @Option(
      names = "--comma",
      paramLabel = "MEANING",
      description = "What the comma is in text such as 1,5: decimal or separator.")
  Table.@Nullable Comma comma;

  @Mixin DeviceOption device;
}
