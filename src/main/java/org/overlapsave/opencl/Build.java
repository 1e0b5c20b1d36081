package org.overlapsave.opencl;

import org.overlapsave.engine.Job;
import org.overlapsave.model.Precision;

/** A kernel, which is also the name of its file, and the options to build it with. */
record Build(String kernel, String options) {

  static Build of(String kernel, Precision precision) {
    return new Build(kernel, "-cl-std=CL1.2").with("DOUBLE", precision == Precision.DOUBLE);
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

  /** Adds what a kernel needs to transform in local memory. */
  Build laidOut(Layout layout) {
    return new Build(kernel, options + layout.extra())
        .with("LOG_N", log2(layout.length()))
        .with("LOG_E", log2(layout.values()))
        .with("SEGMENTS", layout.segments())
        .with("BUFFERS", layout.buffers())
        .with("PREFETCH", layout.prefetch())
        .with("STREAM", layout.stream());
  }

  static int log2(int powerOfTwo) {
    return Integer.numberOfTrailingZeros(powerOfTwo);
  }
}
