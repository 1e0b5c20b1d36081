package org.overlapsave.internal.opencl.method;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.overlapsave.internal.opencl.runtime.Hardware;
import org.overlapsave.internal.opencl.runtime.Sources;
import org.overlapsave.model.DeviceInfo.Kind;
import org.overlapsave.model.Named;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;

/** Reads the files of kernels/settings/ for a device, and adapts their layouts to it. */
public final class ShippedSettings {
  private static final Pattern LAYOUT = Pattern.compile("[a-z]+\\.(c?f\\d\\d)(?:-pp)?\\.(\\d+)");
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
    return adapted(new KernelSettings(hardware, entries), true);
  }

  /** {@return the settings that it would get if nothing were known of its maker} */
  public static KernelSettings portable(Hardware hardware) {
    NavigableMap<String, String> entries =
        files("default", hardware.info().kind() == Kind.CPU ? "cpu" : "gpu");
    entries.put("ptx", "0");
    return adapted(new KernelSettings(hardware, entries), false);
  }

  private static NavigableMap<String, String> files(String... names) {
    NavigableMap<String, String> entries = new TreeMap<>();
    for (String name : names) {
      entries.putAll(
          KernelSettings.parse(Sources.read("settings/" + name + ".properties").orElse("")));
    }
    return entries;
  }

  /** {@code unitKnown} says that a work-group's limit is all that a compute unit has. */
  private static KernelSettings adapted(KernelSettings settings, boolean unitKnown) {
    double slower = settings.number("layout-units") / settings.hardware().info().computeUnits();
    Map<String, String> changes = new HashMap<>();
    settings
        .entries()
        .forEach(
            (key, text) -> {
              Matcher line = LAYOUT.matcher(key);
              if (line.matches()) {
                Layout layout = Layout.parse(Integer.parseInt(line.group(2)), text);
                Precision precision = Named.parse(SampleType.class, line.group(1)).precision();
                Layout fitted =
                    unitKnown ? layout.within(settings.localBytes(), precision) : layout;
                Layout timed = fitted.timed(slower * layout.picoseconds());
                if (!timed.equals(layout)) {
                  changes.put(key, timed.text());
                }
              }
            });
    return settings.with(changes);
  }
}
