package org.overlapsave.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.overlapsave.internal.check.Rig;
import org.overlapsave.internal.check.Trial;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.discovery.Devices;
import org.overlapsave.model.DeviceException;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Precision;
import org.overlapsave.sweep.Point;
import org.overlapsave.sweep.Variant;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "check",
    description = "Proves each method and variant on a device against a direct convolution.",
    footer = {"", "Example:", "  ols check --device gpu --precision single"})
final class CheckCommand implements Callable<Integer> {
  private static final String ROW = "%-8s %-10s %-7s %11s  %s%n";

  @Spec private CommandSpec spec;
  @Mixin private DeviceOption deviceOption;
  @Mixin private VariantsOption variants;

  @Option(
      names = "--precision",
      split = ",",
      paramLabel = "NAME",
      description = "single, double. Default: both.")
  private List<Precision> precisions = List.of(Precision.values());

  @Option(
      names = "--conv-length",
      split = ",",
      paramLabel = "N",
      description = "FFT sizes. Default: the longest that fits local memory, and 16384.")
  private List<Integer> convLengths = List.of();

  private int passed;
  private int failed;

  @Override
  public Integer call() {
    Device device = Devices.select(deviceOption.selector);
    PrintWriter out = spec.commandLine().getOut();
    out.println("Device: " + device.info().name());
    out.printf(ROW, "variant", "precision", "method", "conv_length", "rel_error");
    try (Rig rig = new Rig(device)) {
      for (Precision precision : precisions) {
        for (Variant variant : variants.list) {
          for (Point point : Proof.points(device, variant, precision, convLengths)) {
            String result = prove(device, rig, point);
            out.printf(
                ROW,
                variant.label(),
                precision.label(),
                point.method().label(),
                point.convLength(),
                result);
          }
        }
      }
    }
    if (passed + failed == 0) {
      throw new InputException("nothing that was asked for can run on %s", device.info().name());
    }
    out.println(passed + " right, " + failed + " wrong");
    return failed == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  private String prove(Device device, Rig rig, Point point) {
    Optional<String> obstacle =
        Rig.obstacle(device, point.plan(), point.of().signalLength(), point.of().filterCount());
    if (obstacle.isPresent()) {
      return "skipped: " + obstacle.get();
    }
    try (Trial trial =
        rig.trial(point.plan(), point.of().signalLength(), point.of().filterCount())) {
      double error = trial.verifyWhole();
      passed++;
      return String.format(
          Locale.ROOT, "%.1e (bound %.0e)", error, point.of().precision().epsilon());
    } catch (DeviceException e) {
      failed++;
      return "FAILED: " + e.getMessage();
    }
  }
}
