package org.overlapsave.internal.opencl.runtime;

import org.overlapsave.model.Precision;

/** A kernel, which is also the name of its file, and the options to build it with. */
public record Build(String kernel, String options) {
  private static final int NVIDIA_REGISTERS = 65536;
  private static final int NVIDIA_MOST_REGISTERS = 255;

  public static Build of(String kernel, Precision precision) {
    return of(kernel, precision, 1);
  }

  public static Build of(String kernel, Precision precision, int lanes) {
    return new Build(kernel, "-cl-std=CL1.2")
        .with("DOUBLE", precision == Precision.DOUBLE)
        .with("LANES", lanes);
  }

  public Build with(String name, int value) {
    String option = " -D" + name + "=" + value;
    return options.contains(option) ? this : new Build(kernel, options + option);
  }

  public Build with(String name, boolean value) {
    return with(name, value ? 1 : 0);
  }

  /** Leaves each work-item no more registers than lets this many of them be resident. */
  public Build withNvidiaRegistersFor(int residentItems) {
    int share = NVIDIA_REGISTERS / residentItems / 8 * 8;
    return new Build(
        kernel, options + " -cl-nv-maxrregcount=" + Math.min(NVIDIA_MOST_REGISTERS, share));
  }

  public static int log2(int powerOfTwo) {
    return Integer.numberOfTrailingZeros(powerOfTwo);
  }
}
