package org.overlapsave.internal.opencl.screen;

import java.util.List;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.opencl.method.ClSpectra;
import org.overlapsave.internal.opencl.method.Output;
import org.overlapsave.internal.opencl.method.Workbench;
import org.overlapsave.internal.opencl.runtime.Build;

/** Searches marked pairs with the arithmetic of an exact method. */
interface Redo {
  /** {@return the most marks, among so many pairs, that are worth a list} */
  int capacity(long pairs);

  List<Build> builds(boolean scaled);

  /** Queues the kernels, and has the count of marks fetched. */
  void launch(Workbench bench, ClSpectra spectra, Span span, Marks marks, Output output);
}
