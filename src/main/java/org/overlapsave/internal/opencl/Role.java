package org.overlapsave.internal.opencl;

import java.util.List;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.model.Method;
import org.overlapsave.model.Named;
import org.overlapsave.model.SampleType;

/** The kernels that transform in local memory, each with layouts of its own. */
enum Role implements Named {
  /** shared_memory.cl. */
  SHARED,
  /** fft_multiply.cl and fft_inverse.cl. */
  FFT,
  /** split_rows.cl. */
  ROWS;

  static Role of(Method method) {
    return method == Method.SHARED ? SHARED : FFT;
  }

  /** {@return the keys that may hold a layout, such as shared.f32-pp.2048, the closest first} */
  List<String> keys(Operation job, int length) {
    String own = SampleType.of(job.precision(), !job.paired()).label();
    String complex = SampleType.of(job.precision(), true).label();
    String step = job.post().reach() > 0 ? "-pp" : "";
    return List.of(own + step, complex + step, own, complex).stream()
        .map(type -> label() + "." + type + "." + length)
        .toList();
  }
}
