package org.overlapsave.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.overlapsave.BankBuilder;
import org.overlapsave.FilterBank;
import org.overlapsave.Hits;
import org.overlapsave.Search;
import org.overlapsave.internal.host.Shard;
import org.overlapsave.io.HitOutput;
import org.overlapsave.io.HitWriter;
import org.overlapsave.io.JobInputs;
import org.overlapsave.io.Meter;
import org.overlapsave.io.ReaderGoneException;
import org.overlapsave.io.Relay;
import org.overlapsave.io.SignalInput;
import org.overlapsave.io.parts.PartRun;
import org.overlapsave.model.InputException;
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
      "  ols detect signal.npy templates.npy --correlate --top 10 --out hits.csv",
      "  ols detect spectrum.npy drifts.npy --correlate --harmonics 1,2,4 --threshold 25,28,33"
    })
final class DetectCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Mixin private SearchOptions searchOptions;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description =
          "Write the hits here, not to standard output. With --shard, the folder of all parts.")
  private @Nullable Path out;

  @Option(
      names = "--shard",
      paramLabel = "I/N",
      description = "Do part I of N, from 0, unless it is finished. 'ols merge' joins the parts.")
  private @Nullable String shard;

  @Mixin private BankOptions bankOptions;
  @Mixin private InputOptions input;

  @Override
  public Integer call() throws IOException {
    Search search = searchOptions.search();
    if (shard == null) {
      searchWhole(search);
    } else if (out == null || out.equals(WholeFile.STANDARD)) {
      throw new InputException("--shard needs --out DIR, the folder of all parts");
    } else {
      searchPart(search, Shard.parse(shard), out);
    }
    return ExitCode.OK;
  }

  private void searchWhole(Search search) throws IOException {
    PrintWriter terminal = spec.commandLine().getOut();
    try (FileJob job =
            new FileJob(
                input, out == null ? List.of() : List.of(out), spec.commandLine().getErr());
        HitOutput output = HitOutput.open(out, terminal);
        JobInputs inputs = job.read(bankOptions);
        FilterBank bank = job.open(builder(inputs, job.meter()))) {
      HitWriter writer = new HitWriter(output.text(), searchOptions.columns(bankOptions, inputs));
      job.onSignal(() -> detect(job, bank, inputs, search, writer, output));
      output.commit();
      inputs.signal().requireCleanEnd();
    } catch (ReaderGoneException expected) {
      // As after head, nobody wants the rest.
    }
  }

  private void searchPart(Search search, Shard part, Path folder) throws IOException {
    PrintWriter messages = spec.commandLine().getErr();
    PartInputs given = new PartInputs(spec, input, bankOptions.postFile);
    try (PartRun run = PartRun.begin(folder, part, given.named());
        FileJob job = new FileJob(input, List.of(run.file()), messages);
        JobInputs inputs = job.read(bankOptions)) {
      given.describe(run, inputs, job.meter());
      job.endProgress();
      if (run.finished()) {
        messages.println(run.file() + " is finished already.");
        return;
      }
      try (FilterBank bank = job.open(builder(inputs, job.meter()))) {
        Search own = search.shard(part.index(), part.count());
        Hits[] hits = new Hits[1];
        job.onSignal(() -> hits[0] = bank.detect(inputs.signal().source(), own));
        job.endProgress();
        run.finish(hits[0], searchOptions.columns(bankOptions, inputs));
      }
    }
  }

  private BankBuilder builder(JobInputs inputs, Meter meter) {
    SignalInput signal = inputs.signal();
    return searchOptions
        .configure(bankOptions.builder(inputs), bankOptions)
        .progress(signal.piped() ? null : meter.shares("Searching", signal.length().orElseThrow()));
  }

  private static void detect(
      FileJob job,
      FilterBank bank,
      JobInputs inputs,
      Search search,
      HitWriter writer,
      HitOutput output)
      throws IOException {
    SignalInput signal = inputs.signal();
    if (signal.piped()) {
      new Relay(inputs, 0, 1, job.meter())
          .search(
              bank.stream(signal.type(), signal.channels(), search),
              hits -> {
                writer.write(hits);
                output.publish();
              });
    } else {
      Hits hits = bank.detect(signal.source(), search);
      job.endProgress();
      writer.write(hits);
    }
  }
}
