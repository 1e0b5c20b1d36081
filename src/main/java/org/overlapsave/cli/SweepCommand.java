package org.overlapsave.cli;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.overlapsave.bench.Catalog;
import org.overlapsave.bench.Preset;
import org.overlapsave.bench.Sampling;
import org.overlapsave.bench.Sweep;
import org.overlapsave.bench.SweepRequest;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.discovery.Devices;
import org.overlapsave.internal.host.Shard;
import org.overlapsave.model.DeviceInfo.Kind;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Named;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "sweep",
    description = {
      "Measures each method over a grid, then writes tables and a report.",
      "Run it again, and it measures only what is missing or has failed."
    },
    sortOptions = false,
    abbreviateSynopsis = true,
    footer = {
      "",
      "An axis replaces the preset's. A LIST is like 65,257 or 2^21 or 64..4096:32.",
      "",
      "Example:",
      "  ols sweep --variant c2c --signal-length 2^21 --filter-length 65..1025:64"
    })
final class SweepCommand implements Callable<Integer> {
  /** The JVM is already ending with the signal's own status. */
  private static final int SIGNALLED = 143;

  @Spec private CommandSpec spec;

  @Option(
      names = "--preset",
      paramLabel = "NAME",
      description = "smoke, quick, paper or crossover. Default: quick on a GPU, else smoke.")
  private @Nullable String preset;

  @Mixin private GridOptions axes;
  @Mixin private DeviceOption deviceOption;
  @Mixin private BaselineOption baseline;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "The run's folder. Default: results/<device>-<preset>.")
  private @Nullable Path out;

  @Option(names = "--shard", paramLabel = "I/N", description = "Measure part I of N, from 0.")
  private String shard = "0/1";

  @Option(names = "--dry-run", description = "List the points, and measure nothing.")
  private boolean dryRun;

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description =
          "Measure each case's leading points again in N rounds, and report from those; 0 for none. Default: 4 on a GPU, else 3.")
  private @Nullable Integer rounds;

  @Option(
      names = "--portable",
      description = "Run plain OpenCL C with the settings that a device of an unknown maker gets.")
  private boolean portable;

  @Option(names = "--cold-cache", description = "Flush the device's caches before each run.")
  private boolean coldCache;

  @Option(
      names = "--time-budget-ms",
      paramLabel = "MS",
      description =
          "Stop sampling a point after this long, even if its error is over 1%%."
              + " Default: 10 on a GPU, else 100.")
  private @Nullable Integer budgetMs;

  @Option(
      names = "--time-limit",
      paramLabel = "SECONDS",
      description = "Start no point after this long. The same command goes on from there.")
  private int timeLimit = Integer.MAX_VALUE;

  @Option(
      names = "--hang-timeout",
      paramLabel = "SECONDS",
      description = "Fail a point that takes this much longer than its size explains. Default: 90.")
  private int hangTimeout = 90;

  @Override
  public Integer call() throws IOException {
    Sweep sweep = new Sweep(request());
    PrintWriter stdout = spec.commandLine().getOut();
    try (SweepProgress progress = new SweepProgress(spec.commandLine().getErr())) {
      if (dryRun) {
        sweep.dryRun(stdout, progress);
        return ExitCode.OK;
      }
      Sweep.Ending outcome = sweep.run(progress);
      stdout.println(outcome.summary().stripTrailing());
      return outcome.failed() == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
    } catch (InterruptedException e) {
      return SIGNALLED;
    }
  }

  private SweepRequest request() {
    String named = deviceOption.selector;
    String selector = portable ? requireNonNullElse(named, "") + Devices.PORTABLE : named;
    Device device = Devices.select(selector);
    Kind kind = device.info().kind();
    Preset chosen = preset == null ? Preset.defaultFor(kind) : Named.parse(Preset.class, preset);
    Catalog catalog = axes.catalog();
    return new SweepRequest(
        device,
        selector,
        chosen,
        catalog,
        axes.applyTo(chosen.grid(), catalog),
        Shard.parse(shard),
        new Sampling(requireNonNullElse(budgetMs, Sampling.defaultBudgetMs(kind)), coldCache),
        requireNonNullElse(rounds, Sampling.defaultRounds(kind)),
        baseline.name,
        out,
        seconds("--time-limit", timeLimit),
        seconds("--hang-timeout", hangTimeout),
        spec.root().commandLine().getParseResult().originalArgs());
  }

  static Duration seconds(String option, int value) {
    if (value < 1) {
      throw new InputException("%s takes at least 1 second, not %d", option, value);
    }
    return Duration.ofSeconds(value);
  }
}
