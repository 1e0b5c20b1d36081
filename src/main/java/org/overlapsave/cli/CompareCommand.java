package org.overlapsave.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.overlapsave.analysis.Comparison;
import org.overlapsave.model.InputException;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "compare",
    description = "Compares two runs, case by case. Needs no device.",
    footer = {
      "%nExamples:",
      "  ols compare results/original-h100 results/h100",
      "  ols compare main-run branch-run --fail-if-slower 5 --csv changes.csv"
    })
final class CompareCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private TimingsVariantOption timings;

  @Parameters(
      index = "0",
      paramLabel = "BEFORE",
      description = "A run folder, a measurements file, a .dat file or a folder of them.")
  private Path before;

  @Parameters(index = "1", paramLabel = "AFTER", description = "Likewise.")
  private Path after;

  @Option(names = "--all", description = "List every case, and not only the largest changes.")
  private boolean all;

  @Option(
      names = "--baseline",
      paramLabel = "NAME",
      description =
          "Hold every method of AFTER against this method of BEFORE, and not against itself.")
  private @Nullable String baseline;

  @Option(names = "--csv", paramLabel = "FILE", description = "Also write every case to a file.")
  private @Nullable Path csv;

  @Option(
      names = "--fail-if-slower",
      paramLabel = "PERCENT",
      description =
          "Exit with 1 if a case is slower by more than this and its errors, or has lost its time.")
  private @Nullable Double percent;

  @Override
  public Integer call() throws IOException {
    if (percent != null && (percent.isNaN() || percent < 0)) {
      throw new InputException("--fail-if-slower takes a percentage of 0 or more");
    }
    Comparison comparison = Comparison.of(before, after, timings.variant, baseline);
    if (csv != null) {
      comparison.writeCsv(csv);
    }
    PrintWriter err = spec.commandLine().getErr();
    comparison.notes().forEach(err::println);
    spec.commandLine().getOut().append(comparison.text(all)).flush();
    List<String> regressions = percent == null ? List.of() : comparison.regressions(percent, all);
    regressions.forEach(regression -> err.println("ols: " + regression));
    return regressions.isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
  }
}
