package org.overlapsave.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import org.overlapsave.BankBuilder;
import org.overlapsave.Choice;
import org.overlapsave.FilterBank;
import org.overlapsave.bench.OriginalTiming;
import org.overlapsave.io.Format;
import org.overlapsave.io.JobInputs;
import org.overlapsave.io.OriginalInput;
import org.overlapsave.io.OutputFile;
import org.overlapsave.io.OutputShape;
import org.overlapsave.io.OutputStyle;
import org.overlapsave.io.Places;
import org.overlapsave.model.InputException;
import org.overlapsave.model.SignalSource;
import org.overlapsave.sweep.Case;
import org.overlapsave.sweep.Variant;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "f",
    description = "Convolves files, with the original's arguments, output and timing row.",
    customSynopsis = {
      "ols f [OPTIONS] SIGNAL FILTERS OUTPUT CONV_LENGTH FILTER_COUNT PAST",
      "   or: ols f [OPTIONS] SIGNAL FILTERS OUTPUT FILTER_COUNT"
    },
    footer = {"%nExample:", "  ols f signal.dat filters.dat output.dat 2048 4 64 --variant r2r"})
final class FileCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private InputOptions input;

  @Parameters(index = "2", paramLabel = "OUTPUT", description = "Lines of: filter sample re [im].")
  private Path output;

  @Parameters(
      index = "3..*",
      arity = "1..*",
      paramLabel = "NUMBER",
      description = "Three numbers pick the method shared, one the method fft.")
  private List<Integer> numbers;

  @Mixin private TimingOptions timing;

  @Override
  public Integer call() throws IOException {
    OriginalArguments arguments =
        new OriginalArguments(numbers, "CONV_LENGTH FILTER_COUNT PAST", "FILTER_COUNT");
    Path timings = timing.file(arguments.method());
    Places.requireApart(timings, input.signal, input.filters, output);
    int count = arguments.get("FILTER_COUNT");
    OutputStyle style = new OutputStyle(Format.orText(output), OutputStyle.Lines.NUMBERED);
    Case of;
    Choice choice;
    try (FileJob job =
            new FileJob(
                input, OutputFile.files(output, style.format()), spec.commandLine().getErr());
        OutputFile out = new OutputFile(output, style, job.meter());
        JobInputs inputs = job.readOriginal(count);
        FilterBank bank = job.open(builder(inputs, arguments))) {
      SignalSource signal =
          OriginalInput.signal(timing.variant.type(inputs.precision()), inputs.signal().source());
      OutputShape shape =
          new OutputShape(
              bank.outputType(signal.type()),
              List.of((long) count),
              OptionalLong.of(signal.length()),
              inputs.recording());
      job.onSignal(() -> out.fill(shape, sink -> bank.convolve(signal, sink)));
      out.commit();
      // A longer signal is beyond one launch anyway, and so gets no timing row.
      int length = (int) Math.min(Integer.MAX_VALUE, signal.length());
      of = new Case(timing.variant, signal.type().precision(), length, inputs.taps(), count);
      choice = bank.lastChoice().orElseThrow();
    }
    OriginalTiming point =
        new OriginalTiming(input.device.selector, of, choice.method(), choice.convLength());
    Optional<String> obstacle = point.obstacle();
    if (obstacle.isPresent()) {
      spec.commandLine().getErr().println("Wrote the output but no timing row: " + obstacle.get());
    } else {
      spec.commandLine().getOut().println(point.append(1, timings));
    }
    return ExitCode.OK;
  }

  private BankBuilder builder(JobInputs inputs, OriginalArguments arguments) {
    if (inputs.ragged()) {
      throw new InputException(
          "%s has filters of different lengths, which only convolve and detect take",
          input.filters);
    }
    return FilterBank.of(
            OriginalInput.filters(timing.variant.type(inputs.precision()), inputs.filters()))
        .post(timing.variant.post())
        .step(Variant.STEP)
        .past(arguments.past(inputs.taps()))
        .method(arguments.method())
        .convLength(arguments.convLength());
  }
}
