package org.overlapsave.opencl;

import java.util.Optional;
import java.util.function.Function;
import org.overlapsave.engine.Job;
import org.overlapsave.model.Precision;

/** How the kernels are built and launched on one device. */
final class Settings {
  static @org.jspecify.annotations.Nullable Function<Integer, Layout> override;
  static java.util.function.@org.jspecify.annotations.Nullable LongBinaryOperator groups;
  final Hardware hardware;

  Settings(Hardware hardware) {
    this.hardware = hardware;
  }

  static Settings shipped(Hardware hardware) {
    return new Settings(hardware);
  }

  String text() {
    return "";
  }

  int columnBits(Precision precision) {
    return precision == Precision.SINGLE ? 5 : 4;
  }

  int rowLength(Precision precision) {
    return 2048;
  }

  Optional<Layout> layout(String kernel, Job job, int length) {
    if (override != null) {
      return Optional.ofNullable(override.apply(length));
    }
    int values = length > 4096 ? 32 : 16;
    Layout layout = new Layout(length, values, Math.max(1, 64 * values / length), 1, 0, 0, 3, "");
    long local = hardware.nvidiaMajor() == 9 ? 200_000 : hardware.localBytes();
    return layout.groupSize() <= Math.min(256, hardware.largestGroup())
            && layout.localBytes(job.precision()) <= local
        ? Optional.of(layout)
        : Optional.empty();
  }

  long groups(Layout layout, int tiles, int filters) {
    long pairs = (long) tiles * filters;
    return Math.min(
        pairs,
        groups != null
            ? groups.applyAsLong(tiles, filters)
            : (long) layout.resident() * hardware.info().computeUnits());
  }
}
