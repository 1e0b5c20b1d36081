package org.overlapsave.internal.opencl.method;

import java.util.List;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.model.Named;
import org.overlapsave.model.SampleType;

/** The kernels that transform in local memory, each with layouts of its own. */
public enum Role implements Named {
  /** shared_memory.cl. */
  SHARED,
  /** shared_folded.cl. */
  FOLDED,
  /** shared_halved.cl. */
  HALVED,
  /** fft_multiply.cl and fft_inverse.cl. */
  FFT,
  /** split_rows.cl. */
  ROWS;

  /** {@return the keys that may hold a layout, such as shared.f32-pp.2048, the closest first} */
  public List<String> keys(Operation operation, int length) {
    String own = SampleType.of(operation.precision(), operation.riders() == 1).label();
    String complex = SampleType.of(operation.precision(), true).label();
    String step = operation.step().reach() > 0 ? "-pp" : "";
    return List.of(own + step, complex + step, own, complex).stream()
        .map(type -> label() + "." + type + "." + length)
        .toList();
  }
}
