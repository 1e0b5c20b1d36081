package org.overlapsave.internal.opencl.runtime;

import org.overlapsave.model.Precision;

/**
 * A kernel, and the options to build it with.
 *
 * @param kernel its name, which is also that of its file unless the preamble holds it
 * @param preamble a user's text, which comes before the file's
 */
public record Build(String kernel, String options, String preamble) {
  private static final int NVIDIA_REGISTERS = 65536;
  private static final int NVIDIA_MOST_REGISTERS = 255;

  public static Build of(String kernel, Precision precision) {
    return of(kernel, precision, 1);
  }

  public static Build of(String kernel, Precision precision, int lanes) {
    // Some drivers print warnings on standard error, among a command's own messages.
    return new Build(kernel, "-cl-std=CL1.2 -w", "")
        .with("DOUBLE", precision == Precision.DOUBLE)
        .with("LANES", lanes);
  }

  public Build after(String text) {
    return new Build(kernel, options, text);
  }

  public Build with(String name, int value) {
    return with(name, Integer.toString(value));
  }

  public Build with(String name, String value) {
    String option = " -D" + name + "=" + value;
    return options.contains(option) ? this : new Build(kernel, options + option, preamble);
  }

  public Build with(String name, boolean value) {
    return with(name, value ? 1 : 0);
  }

  /** Leaves each work-item no more registers than lets this many of them be resident. */
  public Build withNvidiaRegistersFor(int residentItems) {
    int share = NVIDIA_REGISTERS / residentItems / 8 * 8;
    return new Build(
        kernel,
        options + " -cl-nv-maxrregcount=" + Math.min(NVIDIA_MOST_REGISTERS, share),
        preamble);
  }

  public static int log2(int powerOfTwo) {
    return Integer.numberOfTrailingZeros(powerOfTwo);
  }
}
