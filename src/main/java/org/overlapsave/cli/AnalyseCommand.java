package org.overlapsave.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.overlapsave.analysis.Analysis;
import org.overlapsave.model.InputException;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "analyse",
    description = "Turns measurements into speedup tables and a report. Needs no device.",
    footer = {
      "%nExamples:",
      "  ols analyse results/h100 --out tables",
      "  ols analyse my-run other-program.csv --out both --baseline cufft",
      "  ols analyse OLS_*_perf.dat --out tables --layout original --label TitanV"
    })
final class AnalyseCommand implements Callable<Integer> {
  enum TableLayout {
    ORIGINAL
  }

  @Spec private CommandSpec spec;
  @Mixin private TimingsVariantOption timings;
  @Mixin private BaselineOption baseline;

  @Parameters(
      paramLabel = "INPUT",
      arity = "1..*",
      description = "Run folders, measurements files, the original's .dat files or their folders.")
  private List<Path> inputs;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where the tables go. Default: INPUT, if that is one folder.")
  private @Nullable Path out;

  @Option(
      names = "--device-name",
      paramLabel = "NAME",
      description = "The device on which all the .dat files were measured.")
  private @Nullable String deviceName;

  @Option(
      names = "--layout",
      paramLabel = "original",
      description = "Also write the R script's tables, under DIR/original/<variant>/.")
  private @Nullable TableLayout layout;

  @Option(
      names = "--label",
      paramLabel = "LABEL",
      description = "The label in the names of those tables. Default: the device.")
  private @Nullable String label;

  @Override
  public Integer call() throws IOException {
    if (label != null && layout == null) {
      throw new InputException("--label names the R script's tables; add --layout original");
    }
    if (out == null && (inputs.size() > 1 || Files.isRegularFile(inputs.get(0)))) {
      throw new InputException("say where the tables go with --out DIR");
    }
    Analysis.AnalysisOptions options =
        new Analysis.AnalysisOptions(
            timings.variant,
            deviceName,
            layout == null ? null : Objects.requireNonNullElse(label, ""),
            baseline.name);
    String summary = Analysis.run(inputs, out == null ? inputs.get(0) : out, options);
    spec.commandLine().getOut().append(summary).flush();
    return ExitCode.OK;
  }
}
