package org.overlapsave.bench;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.overlapsave.analysis.TimingsFile;
import org.overlapsave.internal.check.Rig;
import org.overlapsave.internal.check.Trial;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.discovery.Devices;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Planner;
import org.overlapsave.model.Method;
import org.overlapsave.model.Precision;
import org.overlapsave.sweep.Case;
import org.overlapsave.sweep.Variant;
import org.overlapsave.table.Table;

/** One point, verified and timed on noise, as a row of the original's nine-column files. */
public final class OriginalTiming {
  private final Device device;
  private final Case of;
  private final Plan plan;

  /** A convolution length of 0 means the one that is expected to be fastest. */
  public OriginalTiming(@Nullable String selector, Case of, Method method, int convLength) {
    this.device = Devices.select(selector);
    this.of = of;
    this.plan = Planner.rank(device, of.operation(), of.size(), method, convLength).get(0);
  }

  /** {@return the file that the original's program for this variant and method appends to} */
  public static Path defaultFile(Variant variant, Method method) {
    if (method == Method.FFT) {
      return Path.of("CONV_cuFFT.dat");
    }
    return Path.of(
        variant.type(Precision.SINGLE).complex() ? "CONV_kFFT.dat" : "CONV_R2R_kFFT.dat");
  }

  /** {@return why there can be no row, if there cannot} */
  public Optional<String> obstacle() {
    return of.precision() == Precision.SINGLE
        ? Rig.obstacle(device, plan, of.size())
        : Optional.of("the original's rows are all of single precision");
  }

  /** Appends the mean of some runs to a file, and returns a line about it for the user. */
  public String append(int runs, Path file) throws IOException {
    double millis = measure(runs);
    String row =
        String.format(
            Locale.ROOT,
            "%d %d %d %.8f %d 0 %d %d %s\n",
            of.signalLength(),
            of.filterLength(),
            of.filterCount(),
            millis,
            runs,
            plan.convLength(),
            of.filterCount(),
            TimingsFile.word(plan.method()));
    try {
      boolean torn = Files.isRegularFile(file) && Table.endsInMidLine(file);
      Files.writeString(file, torn ? "\n" + row : row, CREATE, APPEND);
    } catch (IOException e) {
      throw new IOException(
          "cannot append '" + row.strip() + "' to " + file + "; name another with --timings", e);
    }
    return String.format(
        Locale.ROOT,
        "%.4f ms for %s, %s at convolution length %d, on %s; appended to %s",
        millis,
        of.variant(),
        plan.method().label(),
        plan.convLength(),
        device.info().name(),
        file);
  }

  private double measure(int runs) {
    try (Rig rig = new Rig(device);
        Trial trial = rig.trial(plan, of.size())) {
      trial.verify();
      double total = 0;
      for (int run = 0; run < runs; run++) {
        total += trial.run();
      }
      return total / runs;
    }
  }
}
