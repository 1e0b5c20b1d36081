package org.overlapsave.internal.device;

import org.overlapsave.model.SampleType;

/** Rows of samples in device memory: row r starts at sample {@code offset + r * pitch}. */
public record Plane(Memory memory, SampleType type, long offset, long pitch) {

  /** {@return the plane whose corner is the given sample of the given row} */
  public Plane from(int row, long sample) {
    return new Plane(memory, type, offset + row * pitch + sample, pitch);
  }
}
