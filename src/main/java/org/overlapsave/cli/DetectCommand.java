package org.overlapsave.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.overlapsave.FilterBank;
import org.overlapsave.Hit;
import org.overlapsave.Hits;
import org.overlapsave.Search;
import org.overlapsave.io.Format;
import org.overlapsave.io.HitWriter;
import org.overlapsave.io.Inputs;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Post;
import org.overlapsave.model.SignalSource;
import org.overlapsave.table.WholeFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "detect",
    description = "Lists the loud samples of a filter bank's output as CSV, without storing it.",
    sortOptions = false,
    footer = {
      "%nExamples:",
      "  ols detect signal.npy templates.npy --correlate --threshold 64 --peaks 100",
      "  ols detect signal.npy templates.npy --correlate --top 10 --out hits.csv"
    })
final class DetectCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(
      names = "--threshold",
      paramLabel = "X",
      description = "Keep the samples whose statistic is at or above X.")
  private @Nullable Double threshold;

  @Option(
      names = "--peaks",
      paramLabel = "WIDTH",
      description = "Keep a hit only if it is its filter's largest within WIDTH samples each way.")
  private @Nullable Integer peaks;

  @Option(
      names = "--top",
      paramLabel = "K",
      converter = Count.class,
      description = "Keep the K largest hits of all filters. It needs no threshold.")
  private @Nullable Integer top;

  @Option(
      names = "--statistic",
      paramLabel = "NAME",
      description = "power (the default), magnitude, or value for real output.")
  private Post statistic = Post.POWER;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "Write the hits here, not to standard output.")
  private @Nullable Path out;

  @Mixin private BankOptions bankOptions;
  @Mixin private InputOptions input;

  @Override
  public Integer call() throws IOException {
    Search search = search();
    if (out == null) {
      PrintWriter terminal = spec.commandLine().getOut();
      detect(search, terminal);
      // Both writers swallow their errors, and a full disk must not pass for few hits.
      if (terminal.checkError() || System.out.checkError()) {
        throw new IOException("cannot write the hits to standard output");
      }
    } else if (Format.orText(out).text()) {
      try (WholeFile file = WholeFile.create(out)) {
        detect(search, new BufferedWriter(Channels.newWriter(file.channel(), UTF_8)));
        file.commit();
      }
    } else {
      throw new InputException("%s: hits are written as CSV; name the file .csv", out);
    }
    return ExitCode.OK;
  }

  private Search search() {
    if (threshold == null && top == null && peaks == null) {
      throw new InputException("say what a hit is: give --threshold, --top or --peaks");
    }
    if (statistic == Post.DERIVATIVE) {
      throw new InputException("--statistic is power, magnitude or value");
    }
    Search search = threshold == null ? Search.all() : Search.atLeast(threshold);
    search = peaks == null ? search : search.peaks(peaks);
    return top == null ? search : search.top(top);
  }

  private void detect(Search search, Writer to) throws IOException {
    try (FileJob job = new FileJob(input, out);
        Inputs inputs = job.read(Format::of, bankOptions.filterCount);
        FilterBank bank = job.open(bankOptions.builder(inputs.filters()).post(statistic))) {
      SignalSource signal = job.meter().watch("Searching", inputs.signal());
      Hits hits = job.onSignal(() -> bank.detect(signal, search));
      job.endProgress();
      HitWriter writer = new HitWriter(to, statistic, signal.type().precision());
      for (Hit hit : hits) {
        writer.add(hit.filter(), hit.sample(), hit.value());
      }
      to.flush();
    }
  }
}
