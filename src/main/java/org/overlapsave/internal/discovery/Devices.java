package org.overlapsave.internal.discovery;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.jvm.JvmDevice;
import org.overlapsave.internal.opencl.ClDevice;
import org.overlapsave.internal.opencl.OpenCl;
import org.overlapsave.internal.opencl.runtime.Loader;
import org.overlapsave.model.DeviceException;
import org.overlapsave.model.DeviceInfo.Kind;
import org.overlapsave.model.InputException;

/** The devices of this machine. */
public final class Devices {
  /** At the end of a selector, this holds the device to the settings that any device gets. */
  public static final String PORTABLE = "+portable";

  private static final Device JVM = new JvmDevice();

  /** Loads OpenCL on first use, so that {@code jvm} works even where a driver would crash. */
  private static final class Drivers {
    static final OpenCl OPEN_CL = OpenCl.discover();
  }

  private Devices() {}

  /**
   * Gives a command a head start, by loading OpenCL's native libraries on another thread. It is not
   * for the library, since it changes where JNA looks for any other library of the process.
   *
   * @param drivers whether to start the drivers too, which a process must not exit in the middle of
   */
  public static CompletableFuture<?> prepare(boolean drivers) {
    // Without this, JNA runs ldconfig to find folders that the system's own search covers anyway.
    System.getProperties().putIfAbsent("jna.platform.library.path", "");
    return CompletableFuture.runAsync(
        drivers ? Devices::all : Loader::prepare,
        work -> new Thread(work, "overlap-save loader").start());
  }

  /** {@return every device: those of OpenCL, then {@code jvm}} */
  public static List<Device> all() {
    List<Device> all = new ArrayList<>(Drivers.OPEN_CL.devices());
    all.add(JVM);
    return List.copyOf(all);
  }

  /** {@return why a loader, driver or device of OpenCL is missing from {@link #all}} */
  public static List<String> problems() {
    return Drivers.OPEN_CL.problems();
  }

  /**
   * Picks a device.
   *
   * @param selector an index, part of a name, gpu, cpu or jvm; null for the default. {@link
   *     #PORTABLE} may follow it or stand alone.
   * @throws InputException if no device matches
   * @throws DeviceException if the default is wanted, and should be a GPU that OpenCL cannot see,
   *     or a full disk keeps OpenCL from starting
   */
  public static Device select(@Nullable String selector) {
    if (selector == null) {
      return byDefault();
    }
    String wanted = selector.strip().toLowerCase(Locale.ROOT);
    if (wanted.endsWith(PORTABLE)) {
      String rest = wanted.substring(0, wanted.length() - PORTABLE.length());
      if (select(rest.isEmpty() ? null : rest) instanceof ClDevice device) {
        return device.portable();
      }
      throw new InputException(
          "the portable settings are for OpenCL kernels, which jvm does not run");
    }
    Optional<Device> match =
        switch (wanted) {
          case "jvm" -> Optional.of(JVM);
          case "gpu" -> first(Kind.GPU);
          case "cpu" -> first(Kind.CPU);
          default -> byIndexOrName(wanted);
        };
    return match.orElseThrow(
        () -> new InputException("no device matches '%s'; there are %s", selector, names(all())));
  }

  private static Device byDefault() {
    Optional<String> noRoom = Drivers.OPEN_CL.noRoom();
    if (noRoom.isPresent() && driverInstalled()) {
      throw new DeviceException("%s", noRoom.get());
    }
    List<String> gpuDrivers =
        all().stream()
            .filter(device -> device.info().kind() == Kind.GPU)
            .map(device -> device.info().driver())
            .toList();
    Optional<String> hidden = HiddenGpu.advice(System.getenv(), Path.of("/dev"), gpuDrivers);
    if (hidden.isPresent()) {
      throw new DeviceException("%s", hidden.get());
    }
    return first(Kind.GPU).or(() -> first(Kind.CPU)).orElse(JVM);
  }

  private static boolean driverInstalled() {
    File vendors = new File(System.getenv().getOrDefault("OCL_ICD_VENDORS", "/etc/OpenCL/vendors"));
    String[] listed = vendors.list();
    return System.getenv("OCL_ICD_FILENAMES") != null
        || (listed == null ? vendors.exists() : listed.length > 0);
  }

  /** A card of its own comes before graphics built into the processor. */
  private static Optional<Device> first(Kind kind) {
    return Drivers.OPEN_CL.devices().stream()
        .filter(device -> device.info().kind() == kind)
        .min(Comparator.comparing(ClDevice::integrated))
        .map(Device.class::cast);
  }

  private static Optional<Device> byIndexOrName(String wanted) {
    List<Device> all = all();
    if (wanted.matches("\\d{1,2}")) {
      return all.stream().skip(Integer.parseInt(wanted)).findFirst();
    }
    List<Device> matches =
        all.stream()
            .filter(device -> device.info().name().toLowerCase(Locale.ROOT).contains(wanted))
            .toList();
    if (matches.stream().map(device -> device.info().name()).distinct().count() > 1) {
      throw new InputException("'%s' matches several devices: %s", wanted, names(matches));
    }
    return matches.stream().findFirst();
  }

  private static String names(List<Device> devices) {
    return devices.stream()
        .map(device -> all().indexOf(device) + " (" + device.info().name() + ")")
        .collect(Collectors.joining(", "));
  }
}
