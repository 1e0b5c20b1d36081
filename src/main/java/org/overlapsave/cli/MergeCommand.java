package org.overlapsave.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.overlapsave.io.HitOutput;
import org.overlapsave.io.Places;
import org.overlapsave.io.ReaderGoneException;
import org.overlapsave.io.parts.FinishedParts;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "merge",
    description =
        "Lists the hits of a search that detect --shard did in parts, or names the parts that are missing.",
    footer = {"%nExample:", "  ols merge runs/beam7 --out hits.csv"})
final class MergeCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "DIR", description = "The folder of the parts.")
  private Path folder;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "Write the hits here, not to standard output.")
  private @Nullable Path out;

  @Override
  public Integer call() throws IOException {
    FinishedParts parts = FinishedParts.in(folder);
    if (out != null) {
      Places.requireApart(out, parts.files().toArray(Path[]::new));
    }
    try (HitOutput output = HitOutput.open(out, spec.commandLine().getOut())) {
      parts.merge(output.text());
      output.commit();
    } catch (ReaderGoneException expected) {
      // As after head, nobody wants the rest.
    }
    return ExitCode.OK;
  }
}
