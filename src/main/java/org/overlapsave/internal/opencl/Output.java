package org.overlapsave.internal.opencl;

import java.util.List;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Plane;

/** Where a launch's results go: the values for a kernel's {@code OUTPUT} parameters. */
sealed interface Output {
  List<Object> arguments();

  /** {@return the output for the part of a launch that starts at this filter and sample} */
  Output from(int filter, int sample);

  /** See lib/store.cl. */
  record Stored(Plane plane) implements Output {
    @Override
    public List<Object> arguments() {
      return List.of(plane.memory(), plane.offset(), plane.pitch());
    }

    @Override
    public Output from(int filter, int sample) {
      return new Stored(plane.from(filter, sample));
    }
  }

  /** See lib/hits.cl. */
  record Detected(Memory list, Memory thresholds, int filter, int sample) implements Output {
    @Override
    public List<Object> arguments() {
      return List.of(list, thresholds, filter, sample);
    }

    @Override
    public Output from(int laterFilter, int laterSample) {
      return new Detected(list, thresholds, filter + laterFilter, sample + laterSample);
    }
  }
}
