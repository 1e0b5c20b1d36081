package org.overlapsave.internal.opencl;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.overlapsave.internal.opencl.runtime.Build;
import org.overlapsave.internal.opencl.runtime.Hardware;
import org.overlapsave.internal.opencl.runtime.Sources;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.model.DeviceInfo.Kind;
import org.overlapsave.model.Precision;

/** How the kernels are built and launched on one device. kernels/settings/ explains the keys. */
record KernelSettings(Hardware hardware, NavigableMap<String, String> entries) {

  /** {@return the defaults, overlaid with those of the device's family} */
  static KernelSettings shipped(Hardware hardware) {
    String family =
        hardware.nvidiaMajor() > 0
            ? "nvidia-" + hardware.nvidiaMajor()
            : hardware.info().kind() == Kind.CPU ? "cpu" : "default";
    return new KernelSettings(hardware, new TreeMap<>()).with(file("default")).with(file(family));
  }

  private static Map<String, String> file(String family) {
    return parse(Sources.read("settings/" + family + ".properties").orElse(""));
  }

  static NavigableMap<String, String> parse(String text) {
    Properties properties = new Properties();
    try {
      properties.load(new StringReader(text));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    NavigableMap<String, String> entries = new TreeMap<>();
    properties.stringPropertyNames().forEach(key -> entries.put(key, properties.getProperty(key)));
    return entries;
  }

  static String text(NavigableMap<String, String> entries) {
    return entries.entrySet().stream()
        .map(entry -> entry.getKey() + " = " + entry.getValue() + "\n")
        .collect(Collectors.joining());
  }

  KernelSettings with(Map<String, String> changes) {
    NavigableMap<String, String> merged = new TreeMap<>(entries);
    merged.putAll(changes);
    return new KernelSettings(hardware, merged);
  }

  double number(String key) {
    return Double.parseDouble(Objects.requireNonNull(entries.get(key), key));
  }

  int number(String key, Precision precision) {
    return (int) number(key + "." + precision.label());
  }

  /** {@return the closest layout that the device can hold} */
  Optional<Layout> layout(Role role, Operation job, int length) {
    return role.keys(job, length).stream()
        .map(entries::get)
        .filter(Objects::nonNull)
        .map(text -> Layout.parse(length, text))
        .filter(layout -> holds(layout, job.precision()))
        .findFirst()
        .map(layout -> widened(role, layout, job.precision()))
        .or(() -> plain(role, job.precision(), length));
  }

  private Layout widened(Role role, Layout layout, Precision precision) {
    int lanes = role == Role.ROWS ? 1 : number("lanes", precision);
    while (!holds(layout.withLanes(lanes), precision)) {
      lanes /= 2;
    }
    return layout.withLanes(lanes);
  }

  /** With no entry, the simplest layout that fits: it asks nothing of warps or registers. */
  private Optional<Layout> plain(Role role, Precision precision, int length) {
    double picoseconds =
        number("stage-picoseconds." + precision.label())
            * Build.log2(length)
            / hardware.info().computeUnits();
    int least = (int) number("least-group");
    for (int values = 16; values <= 32; values *= 2) {
      int segments = Math.max(1, least * values / length);
      long groupBytes = 2L * precision.bytes() * length * segments;
      int resident = (int) Math.max(1, number("resident-bytes") / groupBytes);
      Layout layout = new Layout(length, values, segments, 1, 0, resident, false, picoseconds, 1);
      if (holds(layout, precision)) {
        // Loads and stores go lane by lane, so lanes gain about the root of their number.
        Layout wide = widened(role, layout, precision);
        double crowding = 1 + wide.localBytes(precision) / number("half-speed-bytes");
        return Optional.of(wide.timed(picoseconds * crowding / Math.sqrt(wide.lanes())));
      }
    }
    return Optional.empty();
  }

  boolean holds(Layout layout, Precision precision) {
    return layout.valid()
        && layout.groupSize() <= Math.min(hardware.largestGroup(), number("largest-group"))
        && layout.localBytes(precision)
            <= Math.max(hardware.localBytes(), (long) number("local-bytes"));
  }
}
