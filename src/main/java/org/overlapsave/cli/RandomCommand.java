package org.overlapsave.cli;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.overlapsave.bench.OriginalTiming;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Method;
import org.overlapsave.model.Precision;
import org.overlapsave.sweep.Case;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "r",
    description = "Verifies and times one point on random data, with the original's arguments.",
    customSynopsis = {
      "ols r [OPTIONS] SIGNAL_LENGTH TAPS PAST CONV_LENGTH FILTER_COUNT RUNS",
      "   or: ols r [OPTIONS] SIGNAL_LENGTH TAPS FILTER_COUNT RUNS"
    },
    footer = {"%nExample:", "  ols r 2097152 193 192 2048 32 10 --variant r2r"})
final class RandomCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      arity = "1..*",
      paramLabel = "NUMBER",
      description = "Six numbers pick the method shared, four the method fft.")
  private List<Integer> numbers;

  @Mixin private TimingOptions timing;
  @Mixin private DeviceOption device;

  @Override
  public Integer call() throws IOException {
    OriginalArguments arguments =
        new OriginalArguments(
            numbers,
            "SIGNAL_LENGTH TAPS PAST CONV_LENGTH FILTER_COUNT RUNS",
            "SIGNAL_LENGTH TAPS FILTER_COUNT RUNS");
    Method method = arguments.method();
    int taps = arguments.get("TAPS");
    if (arguments.past(taps) >= taps) {
      throw new InputException(
          "PAST is 0 to %d for %d taps, not %d", taps - 1, taps, arguments.past(taps));
    }
    Case of =
        new Case(
            timing.variant,
            Precision.SINGLE,
            arguments.get("SIGNAL_LENGTH"),
            taps,
            arguments.get("FILTER_COUNT"));
    OriginalTiming point = new OriginalTiming(device.selector, of, method, arguments.convLength());
    String result = point.append(arguments.get("RUNS"), timing.file(method));
    spec.commandLine().getOut().println(result);
    return ExitCode.OK;
  }
}
