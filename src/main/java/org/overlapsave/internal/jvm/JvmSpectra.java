package org.overlapsave.internal.jvm;

import java.util.List;
import java.util.stream.IntStream;
import org.overlapsave.internal.device.Spectra;
import org.overlapsave.internal.host.Parallel;
import org.overlapsave.internal.plan.FilterRows;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.Precision;
import org.overlapsave.model.Samples;

/** Frequency responses, divided by the convolution length. One of the two tables is empty. */
final class JvmSpectra implements Spectra {
  private final Heap heap;
  private final Plan plan;
  private final int filterCount;
  private final Fft fft;
  private final List<FilterRows.Entry> entries;
  private float[][] singles = {};
  private double[][] doubles = {};
  private boolean closed;

  JvmSpectra(Heap heap, Plan plan, FilterRows filters) {
    this.heap = heap;
    this.plan = plan;
    this.filterCount = filters.count();
    this.entries = IntStream.range(0, filterCount).mapToObj(filters::entry).toList();
    this.fft = new Fft(plan.convLength());
    int parts = 2 * plan.convLength();
    if (plan.operation().precision() == Precision.SINGLE) {
      singles = heap.take(bytes(), () -> new float[filterCount][parts]);
    } else {
      doubles = heap.take(bytes(), () -> new double[filterCount][parts]);
    }
    try {
      Parallel.forEach(filterCount, Workspace.threads(plan), f -> transform(filters, f));
    } catch (RuntimeException | Error e) {
      close();
      throw e;
    }
  }

  private void transform(FilterRows filters, int filter) {
    double[] pairs = singles.length == 0 ? doubles[filter] : new double[2 * plan.convLength()];
    int taps = plan.operation().filterLength();
    filters.read(filter, Samples.complex(pairs).slice(0, taps));
    for (int i = 0; i < 2 * taps; i++) {
      pairs[i] /= plan.convLength();
    }
    fft.forward(pairs);
    for (int i = 0; singles.length > 0 && i < pairs.length; i++) {
      singles[filter][i] = (float) pairs[i];
    }
  }

  FilterRows.Entry entry(int filter) {
    return entries.get(filter);
  }

  Fft fft() {
    return fft;
  }

  void multiply(double[] segment, int filter, double[] product) {
    if (singles.length > 0) {
      float[] response = singles[filter];
      for (int i = 0; i < response.length; i += 2) {
        multiply(segment, i, response[i], response[i + 1], product);
      }
    } else {
      double[] response = doubles[filter];
      for (int i = 0; i < response.length; i += 2) {
        multiply(segment, i, response[i], response[i + 1], product);
      }
    }
  }

  private static void multiply(double[] segment, int at, double re, double im, double[] product) {
    double x = segment[at];
    double y = segment[at + 1];
    product[at] = x * re - y * im;
    product[at + 1] = x * im + y * re;
  }

  @Override
  public Plan plan() {
    return plan;
  }

  @Override
  public int filterCount() {
    return filterCount;
  }

  private long bytes() {
    return filterCount * plan.spectrumBytes();
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      singles = new float[0][];
      doubles = new double[0][];
      heap.giveBack(bytes());
    }
  }
}
