package org.overlapsave.internal.opencl;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.overlapsave.internal.check.PeaksTrial;
import org.overlapsave.internal.check.Rig;
import org.overlapsave.internal.check.ScreenProof;
import org.overlapsave.internal.check.SumsTrial;
import org.overlapsave.internal.check.Trial;
import org.overlapsave.internal.device.Harmonics;
import org.overlapsave.internal.opencl.method.ClMethod;
import org.overlapsave.internal.opencl.method.Workbench;
import org.overlapsave.internal.opencl.runtime.Build;
import org.overlapsave.internal.opencl.runtime.ClContext;
import org.overlapsave.internal.opencl.runtime.Folders;
import org.overlapsave.internal.opencl.runtime.Sources;
import org.overlapsave.internal.plan.Feature;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.model.DeviceInfo;
import org.overlapsave.model.Precision;

/**
 * Holds kernel builds against the direct convolution before they serve a user, since drivers do
 * miscompile. A pass is remembered as an empty file, whose name is a hash of the device, the
 * driver, and the kernels' text and options.
 */
final class SelfCheck {
  /** Few enough work-groups that each has to go from filter to filter and from batch to batch. */
  private static final int GROUPS = 2;

  private static final int TAPS = 9;
  private static final int FILTERS = 3;
  private static final int MOST_SAMPLES = 150_001;

  private final ClContext context;
  private final Path folder;
  private final Set<List<Build>> passed = ConcurrentHashMap.newKeySet();

  SelfCheck(ClContext context, Path folder) {
    this.context = context;
    this.folder = folder;
  }

  /** Builds a method's kernels and checks them, unless they have passed. Throws if they fail. */
  void require(ClDevice device, ClMethod method, boolean scaled) {
    require(method.builds(scaled), () -> trial(device, method.plan(), scaled));
  }

  private static void trial(ClDevice device, Plan plan, boolean scaled) {
    Operation operation = plan.operation();
    Plan small = plan.with(operation.withFilterLength(Math.min(TAPS, operation.filterLength())));
    if (plan.screened()) {
      ScreenProof.verifyOnNoise(device.unchecked(GROUPS), small, scaled);
      return;
    }
    long extent =
        Math.min(
            MOST_SAMPLES,
            small.stride() * (small.convLength() <= Plan.LONGEST_LOCAL / 4 ? 37L : 5L) / 2 + 1);
    Tile size =
        Tile.of(
            operation.has(Feature.CHANNELS) ? 3 : 1,
            FILTERS,
            Math.max(2, extent / operation.decimation()));
    try (Rig rig = new Rig(device.unchecked(GROUPS));
        Trial trial = rig.trial(small, size, scaled)) {
      trial.verifyWhole();
    }
  }

  /** The same for the kernel that measures loudness. */
  void requirePeaks(ClDevice device, Precision precision) {
    require(
        List.of(Workbench.peaks(precision)),
        () -> PeaksTrial.verify(device.unchecked(GROUPS), precision));
  }

  /** The same for the kernel that sums harmonics. */
  void requireSums(ClDevice device, Harmonics harmonics, Precision precision) {
    require(
        List.of(SumsKernel.build(harmonics, precision)),
        () -> SumsTrial.verify(device.unchecked(GROUPS), harmonics, precision));
  }

  private void require(List<Build> builds, Runnable check) {
    if (passed.contains(builds)) {
      return;
    }
    Path mark = folder.resolve(name(builds));
    if (Files.exists(mark)) {
      builds.forEach(context::program);
    } else {
      check.run();
      Folders.remember(mark, "");
    }
    passed.add(builds);
  }

  /** Two quick checksums, since loading a cryptographic hash would slow a small command. */
  private String name(List<Build> builds) {
    DeviceInfo info = context.hardware.info();
    StringBuilder text = new StringBuilder(info.name()).append('\n').append(info.driver());
    for (Build build : builds) {
      text.append('\n').append(build.options()).append('\n').append(Sources.of(build));
    }
    byte[] bytes = text.toString().getBytes(StandardCharsets.UTF_8);
    CRC32 first = new CRC32();
    CRC32C second = new CRC32C();
    first.update(bytes);
    second.update(bytes);
    return Long.toHexString(first.getValue() << Integer.SIZE | second.getValue());
  }
}
