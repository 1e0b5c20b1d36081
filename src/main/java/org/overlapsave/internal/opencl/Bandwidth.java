package org.overlapsave.internal.opencl;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.overlapsave.internal.check.Rig;
import org.overlapsave.internal.host.FileNames;
import org.overlapsave.internal.opencl.method.KernelSettings;
import org.overlapsave.internal.opencl.runtime.Folders;
import org.overlapsave.model.DeviceException;
import org.overlapsave.model.DeviceInfo;
import org.overlapsave.model.DeviceInfo.Kind;

/**
 * The speed of an untuned GPU's memory, which the planner needs and OpenCL does not report. It is
 * measured once for each kind of card, and remembered in a file.
 */
final class Bandwidth {
  static final String KEY = "bytes-per-nanosecond";

  /** Enough to hide the cache and the launch, and little enough to fit beside a user's data. */
  private static final int CACHES = 4;

  /** The speed is rounded to such steps, so that two cards of a kind choose the same plans. */
  private static final double STEP = Math.pow(2, 0.25);

  private Bandwidth() {}

  /** {@return the device's settings, with its own speed if it is a GPU that has not been tuned} */
  static KernelSettings apply(ClDevice device, Path folder) {
    DeviceInfo info = device.info();
    if (info.kind() != Kind.GPU || device.tuned.containsKey(KEY)) {
      return device.settings;
    }
    double shipped = device.settings.number(KEY);
    Path file =
        folder.resolve(FileNames.key(info.name() + " " + info.computeUnits()) + ".bandwidth");
    double speed = remembered(file).or(() -> measured(device, file)).orElse(shipped);
    double steps = Math.rint(Math.log(speed / shipped) / Math.log(STEP));
    return device.settings.with(Map.of(KEY, Double.toString(shipped * Math.pow(STEP, steps))));
  }

  private static Optional<Double> remembered(Path file) {
    try {
      return plausible(Double.parseDouble(Files.readString(file)));
    } catch (IOException | NumberFormatException e) {
      return Optional.empty();
    }
  }

  private static Optional<Double> plausible(double speed) {
    return speed >= 1 && Double.isFinite(speed) ? Optional.of(speed) : Optional.empty();
  }

  /** A card that has no memory to spare just now is measured by a later process. */
  private static Optional<Double> measured(ClDevice device, Path file) {
    double speed;
    try (Rig rig = new Rig(device)) {
      speed = rig.writeBandwidth(CACHES) / 1e9;
    } catch (DeviceException e) {
      return Optional.empty();
    }
    Folders.remember(file, Double.toString(speed));
    return plausible(speed);
  }
}
