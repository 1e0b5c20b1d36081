package org.overlapsave;

import java.nio.Buffer;
import java.util.Arrays;
import java.util.List;
import org.overlapsave.internal.host.Parallel;
import org.overlapsave.model.InputException;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/** Makes and checks output in the caller's memory. */
final class HostRows {
  private static final int MOST_PARTS = Integer.MAX_VALUE - 8;

  /** Clearing this many bytes is worth a thread. */
  private static final int THREAD_BYTES = 4 << 20;

  private HostRows() {}

  static List<Samples> allocate(SampleType type, int rows, long length) {
    if (length * type.parts() > MOST_PARTS) {
      throw new InputException("%d samples do not fit in an array; use an OutputSink", length);
    }
    Samples[] result = new Samples[rows];
    Parallel.forEach(
        rows,
        (int) Math.min(Parallel.CORES, rows * length * type.bytes() / THREAD_BYTES),
        row -> result[row] = Samples.allocate(type, (int) length));
    return List.of(result);
  }

  static List<Samples> of(float[][] rows, boolean complex) {
    return Arrays.stream(rows)
        .map(row -> complex ? Samples.complex(row) : Samples.real(row))
        .toList();
  }

  static List<Samples> of(double[][] rows, boolean complex) {
    return Arrays.stream(rows)
        .map(row -> complex ? Samples.complex(row) : Samples.real(row))
        .toList();
  }

  /** {@return the signal, or a copy of it if writing the output might change it} */
  static Samples apart(Samples signal, List<Samples> output) {
    Buffer in = signal.buffer();
    for (Samples row : output) {
      if (mayShare(in, row.buffer())) {
        Samples copy = Samples.allocate(signal.type(), signal.length());
        signal.copyTo(copy);
        return copy;
      }
    }
    return signal;
  }

  /** Only a writable view of an array tells which memory it shows. */
  private static boolean mayShare(Buffer in, Buffer out) {
    return (in.hasArray() && out.hasArray())
        ? in.array() == out.array()
        : in.isDirect() == out.isDirect();
  }
}
