package org.overlapsave.opencl;

import org.overlapsave.engine.Plan;
import org.overlapsave.model.Precision;

/**
 * How a kernel lays out transforms in a work-group. kernels/settings/README.md explains each part.
 */
record Layout(
    int length,
    int values,
    int segments,
    int buffers,
    int prefetch,
    int stream,
    int resident,
    String extra) {

  int groupSize() {
    return length / values * segments;
  }

  long localBytes(Precision precision) {
    return 2L * precision.bytes() * (length + length / values) * segments * buffers;
  }

  int tiles(long transforms) {
    return (int) Plan.ceilDiv(transforms, segments);
  }
}
