package org.overlapsave.opencl;

import org.overlapsave.engine.Job;
import org.overlapsave.model.Precision;

/** A kernel, which is also the name of its file, and the options to build it with. */
record Build(String kernel, String options) {
  private static final int NVIDIA_REGISTERS = 65536;
  private static final int NVIDIA_MOST_REGISTERS = 255;

  static Build of(String kernel, Precision precision) {
    return of(kernel, precision, 1);
  }

  private static Build of(String kernel, Precision precision, int lanes) {
    return new Build(kernel, "-cl-std=CL1.2")
        .with("DOUBLE", precision == Precision.DOUBLE)
        .with("LANES", lanes);
  }

  Build with(String name, int value) {
    String option = " -D" + name + "=" + value;
    return options.contains(option) ? this : new Build(kernel, options + option);
  }

  Build with(String name, boolean value) {
    return with(name, value ? 1 : 0);
  }

  /** Adds what a kernel needs to read the job's signal. */
  Build reading(Job job) {
    return with("COMPLEX_SIGNAL", job.signal().complex()).with("PAIRED", job.paired());
  }

  /** Adds what a kernel needs to post-process the job's samples, then store or detect them. */
  Build emitting(Job job, boolean detect) {
    return with("PAIRED", job.paired())
        .with("POST_" + job.post().name(), true)
        .with("REACH", job.post().reach())
        .with("COMPLEX_RESULT", job.output().complex())
        .with("DETECT", detect);
  }

  /** Starts the build of a kernel that transforms in local memory. */
  static Build of(String kernel, Precision precision, Layout layout) {
    return of(kernel, precision, layout.lanes())
        .with("LOG_N", log2(layout.length()))
        .with("LOG_E", log2(layout.values()))
        .with("SEGMENTS", layout.segments())
        .with("BUFFERS", layout.buffers())
        .with("PREFETCH", layout.prefetch())
        .with("STAGGER", layout.stagger());
  }

  /** Leaves each work-item no more registers than lets the layout's work-groups be resident. */
  Build withNvidiaRegistersFor(Layout layout) {
    int share = NVIDIA_REGISTERS / (layout.resident() * layout.groupSize()) / 8 * 8;
    return new Build(
        kernel, options + " -cl-nv-maxrregcount=" + Math.min(NVIDIA_MOST_REGISTERS, share));
  }

  static int log2(int powerOfTwo) {
    return Integer.numberOfTrailingZeros(powerOfTwo);
  }
}
