package org.overlapsave.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.overlapsave.internal.check.Rig;
import org.overlapsave.internal.check.Trial;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.discovery.Devices;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.DeviceException;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Precision;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "check",
    description =
        "Proves each method on a device against a direct convolution: for the sweep's variants and,"
            + " unless --variant is given, for searches and the library's other options.",
    footer = {"", "Example:", "  ols check --device gpu --precision single"})
final class CheckCommand implements Callable<Integer> {
  private static final String ROW = "%-9s %-10s %-7s %11s  %s%n";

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

  @Option(
      names = "--screen",
      description = "Prove only the screen of searches, but on more than 100,000 hits.")
  private boolean screenOnly;

  private int passed;
  private int failed;

  @Override
  public Integer call() {
    Device device = Devices.select(deviceOption.selector);
    PrintWriter out = spec.commandLine().getOut();
    out.println("Device: " + device.info().name());
    if (screenOnly) {
      if (!device.screens()) {
        throw new InputException("searches on %s use no screen", device.info().name());
      }
      proveScreen(device, out, ScreenCheck::fully);
    } else {
      proveMethods(device, out);
      if (device.screens() && withLibrary()) {
        proveScreen(device, out, check -> precisions.forEach(check::briefly));
      }
    }
    for (String fault : device.faults()) {
      spec.commandLine().getErr().println("A layout gave way to a plainer one: " + fault);
    }
    if (passed + failed == 0) {
      throw new InputException("nothing that was asked for can run on %s", device.info().name());
    }
    out.println(passed + " right, " + failed + " wrong");
    return failed == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  private void proveMethods(Device device, PrintWriter out) {
    out.printf(ROW, "variant", "precision", "method", "conv_length", "rel_error");
    try (Rig rig = new Rig(device)) {
      for (Precision precision : precisions) {
        for (Proof proof : proofs(precision)) {
          for (Plan plan : proof.plans(device, convLengths)) {
            String result = prove(device, rig, proof, plan);
            out.printf(
                ROW,
                proof.name(),
                precision.label(),
                plan.method().label(),
                plan.convLength(),
                result);
          }
        }
      }
    }
  }

  private void proveScreen(Device device, PrintWriter out, Consumer<ScreenCheck> proofs) {
    ScreenCheck check = new ScreenCheck(device, out);
    proofs.accept(check);
    out.println("The screen had to find " + check.decidedHits() + " of those hits.");
    passed += check.passed();
    failed += check.failed();
  }

  private boolean withLibrary() {
    return !spec.commandLine().getParseResult().hasMatchedOption("--variant");
  }

  private List<Proof> proofs(Precision precision) {
    List<Proof> proofs = new ArrayList<>();
    variants.list.forEach(variant -> proofs.add(Proof.of(variant, precision)));
    if (withLibrary()) {
      proofs.addAll(Proof.ofLibrary(precision));
    }
    return proofs;
  }

  private String prove(Device device, Rig rig, Proof proof, Plan plan) {
    Optional<String> obstacle = Rig.obstacle(device, plan, proof.size(plan));
    if (obstacle.isPresent()) {
      return "skipped: " + obstacle.get();
    }
    try (Trial trial = rig.trial(plan, proof.size(plan), proof.scaled())) {
      double error = trial.verifyWhole();
      passed++;
      return String.format(
          Locale.ROOT, "%.1e (bound %.0e)", error, plan.operation().precision().epsilon());
    } catch (DeviceException e) {
      failed++;
      return "FAILED: " + e.getMessage();
    }
  }
}
