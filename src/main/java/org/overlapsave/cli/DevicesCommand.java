package org.overlapsave.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.discovery.Devices;
import org.overlapsave.model.DeviceException;
import org.overlapsave.model.DeviceInfo;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "devices",
    description = "Lists every device, and marks the default with *.",
    footer = {"", "Example:", "  ols devices"})
final class DevicesCommand implements Runnable {
  private static final double GIB = 1 << 30;

  @Spec private CommandSpec spec;

  @Override
  public void run() {
    PrintWriter out = spec.commandLine().getOut();
    List<Device> all = Devices.all();
    Devices.problems()
        .forEach(problem -> spec.commandLine().getErr().println("OpenCL: " + problem));
    Optional<Device> byDefault = byDefault();
    int width = all.stream().mapToInt(device -> device.info().name().length()).max().orElse(0);
    String row = "%1s %-5s  %-4s  %-" + Math.max(width, "name".length()) + "s  %10s  %-14s  %s%n";
    out.printf(row, "", "index", "kind", "name", "memory", "precision", "driver");
    for (Device device : all) {
      DeviceInfo info = device.info();
      out.printf(
          row,
          byDefault.equals(Optional.of(device)) ? "*" : "",
          all.indexOf(device),
          info.kind().label(),
          info.name(),
          String.format(Locale.ROOT, "%.1f GiB", info.memoryBytes() / GIB),
          info.doublePrecision() ? "single, double" : "single",
          info.driver());
    }
  }

  private Optional<Device> byDefault() {
    try {
      return Optional.of(Devices.select(null));
    } catch (DeviceException e) {
      spec.commandLine().getErr().println("There is no default: " + e.getMessage());
      return Optional.empty();
    }
  }
}
