package org.overlapsave.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.overlapsave.ConvolutionStream;
import org.overlapsave.FilterBank;
import org.overlapsave.io.Format;
import org.overlapsave.io.JobInputs;
import org.overlapsave.io.Meter;
import org.overlapsave.io.OutputFile;
import org.overlapsave.io.OutputShape;
import org.overlapsave.io.OutputStyle;
import org.overlapsave.io.ReaderGoneException;
import org.overlapsave.io.Relay;
import org.overlapsave.io.SignalInput;
import org.overlapsave.model.ChannelSource;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Post;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "convolve",
    description = "Runs a signal of any length through a bank of filters, in files or pipes.",
    sortOptions = false,
    footer = {
      "%nExamples:",
      "  ols convolve signal.npy filters.npy out.npy",
      "  ols convolve signal.cf32 taps.csv out.f32 --filter-count 8 --post power",
      "  ols convolve iq.cu8 lowpass.txt out.npy --shift 0.25 --decimate 16",
      "  ols convolve - room.wav - --signal-format wav --output-format wav --paired"
    })
final class ConvolveCommand implements Callable<Integer> {
  @Mixin private BankOptions bankOptions;

  @Parameters(
      index = "2",
      paramLabel = "OUTPUT",
      description = "A file, a named pipe, or - for standard output.")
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

  @Option(
      names = "--output-format",
      paramLabel = "FORMAT",
      description = "The format of OUTPUT. Default: its extension.")
  private @Nullable Format format;

  @Option(
      names = "--interleave",
      description =
          "Write the rows sample by sample, not one after another. A pipe needs this for more than one row.")
  private boolean interleave;

  @Option(
      names = "--clip",
      description = "Let integer output saturate, where it would be an error.")
  private boolean clip;

  @Mixin private InputOptions input;
  @Spec private CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    if (step != null && post != Post.DERIVATIVE) {
      throw new InputException("--step goes with --post derivative");
    }
    OutputStyle style =
        new OutputStyle(
            Format.of(output, format, "--output-format"),
            OutputStyle.Lines.SPACED,
            interleave,
            clip);
    try (FileJob job =
            new FileJob(
                input, OutputFile.files(output, style.format()), spec.commandLine().getErr());
        OutputFile out = new OutputFile(output, style, job.meter());
        JobInputs inputs = job.read(bankOptions);
        FilterBank bank =
            job.open(bankOptions.builder(inputs).post(post).step(step == null ? 1 : step))) {
      job.onSignal(() -> convolve(bank, inputs, out, job.meter()));
      out.commit();
      inputs.signal().requireCleanEnd();
    } catch (ReaderGoneException expected) {
      // As after head, nobody wants the rest.
    }
    return ExitCode.OK;
  }

  /** Pipes need a stream. It also takes interleaved files in one pass, with no spool. */
  private void convolve(FilterBank bank, JobInputs inputs, OutputFile out, Meter meter)
      throws IOException {
    SignalInput signal = inputs.signal();
    OutputShape shape = bankOptions.shape(inputs, bank);
    if (out.sequential() && shape.rows() > 1 && !out.interleaves()) {
      throw new InputException(
          "%s can only be written in order, and there are %d rows; give --interleave, or write a file",
          out.name(), shape.rows());
    }
    Relay relay =
        new Relay(
            inputs, (long) shape.rows() * shape.type().bytes(), bankOptions.decimation(), meter);
    boolean interleaved = signal.interleaved() || (out.interleaves() && shape.rows() > 1);
    if (signal.piped() || out.sequential() || (interleaved && relay.efficient())) {
      ConvolutionStream stream = bank.stream(signal.type(), signal.channels());
      out.stream(shape, signal.piped(), sink -> relay.convolve(stream, shape, sink));
    } else {
      ChannelSource source = signal.source();
      out.fill(shape, sink -> bank.convolve(source, sink));
    }
  }
}
