package org.overlapsave.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.discovery.Devices;
import org.overlapsave.internal.opencl.ClDevice;
import org.overlapsave.internal.opencl.Tuner;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Precision;
import org.overlapsave.table.WholeFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "tune",
    description =
        "Finds the best kernel settings for an OpenCL device, and saves them for later runs.",
    footer = {"", "Example:", "  ols tune --variant c2c,r2r --time-limit 120"})
final class TuneCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private DeviceOption deviceOption;
  @Mixin private VariantsOption variants;

  @Option(
      names = "--precision",
      paramLabel = "NAME",
      description = "single (the default) or double.")
  private Precision precision = Precision.SINGLE;

  @Option(
      names = "--conv-length",
      split = ",",
      paramLabel = "N",
      description = "FFT sizes. Default: 256 to 8192.")
  private List<Integer> convLengths = List.of(2048, 4096, 1024, 8192, 512, 256);

  @Option(
      names = "--time-limit",
      paramLabel = "SECONDS",
      description = "End the search within this time. Default: 280.")
  private int timeLimit = 280;

  @Override
  public Integer call() throws IOException {
    Device device = Devices.select(deviceOption.selector);
    if (!(device instanceof ClDevice openCl)) {
      throw new InputException("%s has no kernels to tune", device.info().name());
    }
    Duration limit = SweepCommand.seconds("--time-limit", timeLimit);
    Tuner tuner = new Tuner(openCl, spec.commandLine().getErr()::println);
    Path file = tuner.file();
    Files.createDirectories(file.resolveSibling(""));
    // A file that cannot be written is refused now, not after the search.
    WholeFile.create(file).close();
    WholeFile.write(
        file,
        tuner.tune(
            variants.list.stream().map(each -> each.operation(precision, 1)).toList(),
            convLengths,
            limit));
    spec.commandLine().getOut().println("Settings for " + device.info().name() + ": " + file);
    return ExitCode.OK;
  }
}
