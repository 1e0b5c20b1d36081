package org.overlapsave.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.overlapsave.io.Examples;
import org.overlapsave.io.Format;
import org.overlapsave.io.Meter;
import org.overlapsave.io.OutputFile;
import org.overlapsave.io.OutputShape;
import org.overlapsave.io.OutputStyle;
import org.overlapsave.io.Places;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

@Command(
    name = "generate",
    description = "Writes the original's example: noise with boxes and a sawtooth, and boxcars.",
    footer = {"%nExample:", "  ols generate 20000 129 4 signal.dat filters.dat"})
final class GenerateCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "SIGNAL_LENGTH", description = "At least 15000 samples.")
  private long length;

  @Parameters(
      index = "1",
      paramLabel = "TAPS",
      converter = Count.class,
      description = "The length of each filter.")
  private int taps;

  @Parameters(
      index = "2",
      paramLabel = "FILTER_COUNT",
      converter = Count.class,
      description = "The number of filters.")
  private int count;

  @Parameters(
      index = "3",
      paramLabel = "SIGNAL",
      description = "The file for the signal: text, unless it is named .npy, .cf32 or .cf64.")
  private Path signal;

  @Parameters(index = "4", paramLabel = "FILTERS", description = "The file for the filters.")
  private Path filters;

  @Override
  public Integer call() throws IOException {
    Examples.requireLength(length);
    Places.requireApart(filters, signal);
    try (Stages stages = new Stages();
        OutputFile samples = open(signal, stages);
        OutputFile bank = open(filters, stages)) {
      samples.fill(
          new OutputShape(Examples.TYPE, List.of(), length), sink -> Examples.signal(length, sink));
      bank.fill(
          new OutputShape(Examples.TYPE, List.of((long) count), taps),
          sink -> Examples.filters(taps, count, sink));
      samples.commit();
      bank.commit();
    }
    return ExitCode.OK;
  }

  private static OutputFile open(Path file, Meter meter) throws IOException {
    return new OutputFile(
        file, new OutputStyle(Format.orText(file), OutputStyle.Lines.BARE), meter);
  }
}
