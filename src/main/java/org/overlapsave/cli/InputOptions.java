package org.overlapsave.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.overlapsave.io.Columns;
import org.overlapsave.io.Format;
import org.overlapsave.io.InputFile;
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
      description = "A file in any of the formats, a named pipe, or - for standard input.")
  Path signal;

  @Parameters(
      index = "1",
      paramLabel = "FILTERS",
      description = "A file with a row for each filter, or with the filters one after another.")
  Path filters;

  @Option(
      names = "--signal-format",
      paramLabel = "FORMAT",
      description = "One of ${COMPLETION-CANDIDATES}. Default: the file's extension.")
  @Nullable Format signalFormat;

  @Option(names = "--filter-format", paramLabel = "FORMAT", description = "The same for FILTERS.")
  @Nullable Format filterFormat;

  @Option(
      names = "--signal-columns",
      paramLabel = "ROLES",
      description =
          "In text: re, im or skip for each column, as in skip,re; each, for a channel in each column; or rows, for one on each line.")
  @Nullable Columns signalColumns;

  @Option(names = "--filter-columns", paramLabel = "ROLES", description = "The same for FILTERS.")
  @Nullable Columns filterColumns;

  @Option(
      names = "--comma",
      paramLabel = "MEANING",
      description = "What the comma is in text such as 1,5: decimal or separator.")
  Table.@Nullable Comma comma;

  @Option(
      names = "--precision",
      paramLabel = "PRECISION",
      description = "single or double. Default: double if a binary input needs it, else single.")
  @Nullable Precision precision;

  @Mixin DeviceOption device;

  InputFile signal(@Nullable Integer channels, @Nullable Integer axis) {
    return new InputFile(
        InputFile.Purpose.SIGNAL, signal, signalFormat, signalColumns, channels, axis);
  }

  InputFile filters(@Nullable Integer count) {
    return new InputFile(
        InputFile.Purpose.FILTERS, filters, filterFormat, filterColumns, count, null);
  }
}
