package org.overlapsave.internal.opencl;

import org.overlapsave.internal.opencl.runtime.Build;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.model.Precision;

/** The build options that follow from an operation or a layout. */
final class Builds {
  private Builds() {}

  static Build reading(Build build, Operation job) {
    return build.with("COMPLEX_SIGNAL", job.signal().complex()).with("PAIRED", job.paired());
  }

  static Build emitting(Build build, Operation job, boolean detect) {
    return build
        .with("PAIRED", job.paired())
        .with("POST_" + job.post().name(), true)
        .with("REACH", job.post().reach())
        .with("COMPLEX_RESULT", job.output().complex())
        .with("DETECT", detect);
  }

  static Build of(String kernel, Precision precision, Layout layout) {
    return Build.of(kernel, precision, layout.lanes())
        .with("LOG_N", Build.log2(layout.length()))
        .with("LOG_E", Build.log2(layout.values()))
        .with("SEGMENTS", layout.segments())
        .with("BUFFERS", layout.buffers())
        .with("PREFETCH", layout.prefetch())
        .with("STAGGER", layout.stagger());
  }
}
