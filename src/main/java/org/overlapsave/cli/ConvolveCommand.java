package org.overlapsave.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.overlapsave.FilterBank;
import org.overlapsave.io.Format;
import org.overlapsave.io.Inputs;
import org.overlapsave.io.OutputFile;
import org.overlapsave.io.OutputFile.Lines;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Post;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "convolve",
    description = "Runs a signal of any length through a bank of filters, from files to a file.",
    sortOptions = false,
    footer = {
      "%nExamples:",
      "  ols convolve signal.npy filters.npy out.npy",
      "  ols convolve signal.cf32 taps.csv out.f32 --filter-count 8 --post power"
    })
final class ConvolveCommand implements Callable<Integer> {
  @Mixin private BankOptions bankOptions;

  @Parameters(
      index = "2",
      paramLabel = "OUTPUT",
      description = "A file in any of those formats, with a row for each filter.")
  private Path output;

  @Option(
      names = "--post",
      paramLabel = "STEP",
      description = "Store the derivative, power or magnitude of the result.")
  private Post post = Post.VALUE;

  @Option(
      names = "--step",
      paramLabel = "X",
      description = "The distance between samples, for the derivative. Default: 1.")
  private @Nullable Double step;

  @Mixin private InputOptions input;

  @Override
  public Integer call() throws IOException {
    if (step != null && post != Post.DERIVATIVE) {
      throw new InputException("--step goes with --post derivative");
    }
    try (FileJob job = new FileJob(input, output);
        OutputFile out = new OutputFile(output, Format.of(output), Lines.SPACED, job.meter());
        Inputs inputs = job.read(Format::of, bankOptions.filterCount);
        FilterBank bank =
            job.open(
                bankOptions.builder(inputs.filters()).post(post).step(step == null ? 1 : step))) {
      job.convolve(bank, inputs.signal(), inputs, out);
    }
    return ExitCode.OK;
  }
}
