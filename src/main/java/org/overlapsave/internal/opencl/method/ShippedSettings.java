package org.overlapsave.internal.opencl.method;

import java.util.NavigableMap;
import java.util.TreeMap;
import org.overlapsave.internal.opencl.runtime.Hardware;
import org.overlapsave.internal.opencl.runtime.Sources;
import org.overlapsave.model.DeviceInfo.Kind;

/** Reads the files of kernels/settings/ for a device. */
public final class ShippedSettings {
  private static final String CAPABILITY = "capability.";

  private ShippedSettings() {}

  /** {@return the settings of the device's family} */
  public static KernelSettings of(Hardware hardware) {
    if (!hardware.ptx()) {
      return portable(hardware);
    }
    int major = hardware.nvidiaCapability() / 10;
    NavigableMap<String, String> entries = files("default", "nvidia", "nvidia-" + major);
    String local =
        entries.getOrDefault(
            CAPABILITY + major + "." + hardware.nvidiaCapability() % 10,
            entries.getOrDefault(CAPABILITY + major, "0"));
    entries.keySet().removeIf(key -> key.startsWith(CAPABILITY));
    entries.put("local-bytes", local);
    return new KernelSettings(hardware, entries, entries.keySet());
  }

  /** {@return the settings that it would get if nothing were known of its maker} */
  public static KernelSettings portable(Hardware hardware) {
    NavigableMap<String, String> entries =
        files("default", hardware.info().kind() == Kind.CPU ? "cpu" : "gpu");
    entries.put("ptx", "0");
    return new KernelSettings(hardware, entries, entries.keySet());
  }

  private static NavigableMap<String, String> files(String... names) {
    NavigableMap<String, String> entries = new TreeMap<>();
    for (String name : names) {
      entries.putAll(
          KernelSettings.parse(Sources.read("settings/" + name + ".properties").orElse("")));
    }
    return entries;
  }
}
