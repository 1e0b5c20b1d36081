package org.overlapsave.internal.opencl.method;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.overlapsave.internal.opencl.runtime.Build;
import org.overlapsave.internal.opencl.runtime.Hardware;
import org.overlapsave.internal.plan.Feature;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.Precision;

/**
 * How the kernels are built and launched on one device. kernels/settings/ explains the keys.
 *
 * @param shipped the keys whose values are the family's, rather than found on this device
 */
public record KernelSettings(
    Hardware hardware, NavigableMap<String, String> entries, Set<String> shipped) {

  private static final Map<String, String> PLAINEST =
      Map.of(
          "ptx", "0",
          "lanes.single", "1",
          "lanes.double", "1",
          "largest-group", "64",
          "row-length.single", "1024");

  public static NavigableMap<String, String> parse(String text) {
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

  public static String text(NavigableMap<String, String> entries) {
    return entries.entrySet().stream()
        .map(entry -> entry.getKey() + " = " + entry.getValue() + "\n")
        .collect(Collectors.joining());
  }

  public KernelSettings with(Map<String, String> changes) {
    NavigableMap<String, String> merged = new TreeMap<>(entries);
    merged.putAll(changes);
    Set<String> unchanged = new HashSet<>(shipped);
    unchanged.removeAll(changes.keySet());
    return new KernelSettings(hardware, merged, unchanged);
  }

  /** {@return these settings, then ever more modest ones for a driver that fails with them} */
  public Stream<KernelSettings> fallbacks() {
    Stream<Supplier<KernelSettings>> all =
        Stream.of(
            () -> this,
            () -> with(Map.of("local-bytes", "0")),
            this::withoutLayouts,
            () -> withoutLayouts().with(Map.of("ptx", "0")),
            () -> withoutLayouts().with(PLAINEST));
    return all.map(Supplier::get);
  }

  private KernelSettings withoutLayouts() {
    KernelSettings plain = with(Map.of("local-bytes", "0", "column-bits.single", "4"));
    plain.entries.keySet().removeIf(key -> Character.isDigit(key.charAt(key.length() - 1)));
    return plain;
  }

  /** {@return whether the kernels use NVIDIA's own instructions} */
  public boolean ptx() {
    return hardware.ptx() && number("ptx") > 0;
  }

  public double number(String key) {
    return Double.parseDouble(Objects.requireNonNull(entries.get(key), key));
  }

  public int number(String key, Precision precision) {
    return (int) number(key + "." + precision.label());
  }

  /** {@return the most stages in a pass over columns} */
  public int columnBits(Operation operation) {
    boolean plain =
        operation.step().reach() == 0
            && operation.step().user() == null
            && !operation.has(Feature.DETECT)
            && !operation.has(Feature.SHIFTED);
    return Math.min(number("column-bits", operation.precision()), plain ? 6 : 5);
  }

  /** {@return whether a screen is worth considering} */
  public boolean screens() {
    return number("screen.picoseconds") < picoseconds(Precision.SINGLE, Plan.SHORTEST_SCREEN);
  }

  /** {@return the closest layout that the device can hold} */
  public Optional<Layout> layout(Role role, Operation operation, int length) {
    return listed(role, operation, length).or(() -> plain(role, operation.precision(), length));
  }

  /** {@return the same, if a line of the settings gives it} */
  Optional<Layout> listed(Role role, Operation operation, int length) {
    return role.keys(operation, length).stream()
        .filter(entries::containsKey)
        .map(key -> line(key, length, operation.precision()))
        .filter(layout -> holds(layout, operation.precision()))
        .findFirst()
        .map(layout -> widened(role, layout, operation.precision()));
  }

  /**
   * A family's line is adapted to the device. On NVIDIA's, a work-group's limit on local memory is
   * about all that a compute unit has.
   */
  private Layout line(String key, int length, Precision precision) {
    Layout layout = Layout.parse(length, Objects.requireNonNull(entries.get(key)));
    if (!shipped.contains(key)) {
      return layout;
    }
    double slower = number("layout-units") / hardware.info().computeUnits();
    return (ptx() ? layout.within(localBytes(), precision) : layout)
        .timed(slower * layout.picoseconds());
  }

  private Layout widened(Role role, Layout layout, Precision precision) {
    int lanes = role == Role.ROWS || role == Role.HALVED ? 1 : number("lanes", precision);
    while (!holds(layout.withLanes(lanes), precision)) {
      lanes /= 2;
    }
    return layout.withLanes(lanes);
  }

  /** With no entry, the simplest layout that fits: it asks nothing of warps or registers. */
  private Optional<Layout> plain(Role role, Precision precision, int length) {
    double picoseconds = picoseconds(precision, length);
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

  public boolean holds(Layout layout, Precision precision) {
    return layout.valid()
        && layout.groupSize() <= Math.min(hardware.largestGroup(), number("largest-group"))
        && layout.localBytes(precision) <= localBytes();
  }

  public long localBytes() {
    return Math.max(hardware.localBytes(), (long) number("local-bytes"));
  }

  /**
   * {@return the busy device's time for each point of a transform that has no layout of its own}
   */
  public double picoseconds(Precision precision, int length) {
    return number("stage-picoseconds." + precision.label())
        * Build.log2(length)
        / hardware.info().computeUnits();
  }
}
