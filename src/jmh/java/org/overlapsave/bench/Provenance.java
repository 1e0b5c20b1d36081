package org.overlapsave.bench;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.overlapsave.analysis.RunRecord;
import org.overlapsave.model.DeviceInfo;
import org.overlapsave.model.DeviceInfo.Kind;
import org.overlapsave.sweep.Point;

/** Gathers what produces a run's rows. */
final class Provenance {
  private Provenance() {}

  static RunRecord of(SweepRequest request, List<Point> grid, double writeBandwidth) {
    DeviceInfo info = request.device().info();
    Sampling sampling = request.sampling();
    return new RunRecord(
        Objects.requireNonNullElse(Provenance.class.getPackage().getImplementationVersion(), ""),
        request.device().kernels(),
        request.catalog().hashes(),
        "--time-budget-ms " + sampling.budgetMs() + (sampling.coldCache() ? " --cold-cache" : ""),
        info.name(),
        // A processor's name does not say how many of its cores a job was given.
        info.driver() + (info.kind() == Kind.GPU ? "" : ", " + info.computeUnits() + " cores"),
        System.getProperty("java.vm.name") + " " + Runtime.version(),
        host(),
        slurmJob(),
        request.arguments().stream()
            .map(Provenance::quoted)
            .collect(Collectors.joining(" ", "ols ", "")),
        writeBandwidth,
        grid);
  }

  private static String host() {
    try {
      return InetAddress.getLocalHost().getHostName();
    } catch (UnknownHostException e) {
      // The message is the name, a colon and why it has no address.
      return String.valueOf(e.getMessage()).replaceFirst(":.*", "");
    }
  }

  private static String slurmJob() {
    String array = System.getenv("SLURM_ARRAY_JOB_ID");
    return array == null
        ? System.getenv().getOrDefault("SLURM_JOB_ID", "")
        : array + "_" + System.getenv("SLURM_ARRAY_TASK_ID");
  }

  private static String quoted(String word) {
    return word.matches("[\\w.,:/=^-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
