package org.overlapsave.internal.jvm;

import java.util.List;
import org.overlapsave.internal.device.Spectra;
import org.overlapsave.internal.host.Parallel;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.Precision;
import org.overlapsave.model.Samples;

/** Frequency responses, divided by the convolution length. One of the two tables is empty. */
final class JvmSpectra implements Spectra {
  private final Heap heap;
  private final Plan plan;
  private final int filterCount;
  private final Fft fft;
  private float[][] singles = {};
  private double[][] doubles = {};
  private boolean closed;

  JvmSpectra(Heap heap, Plan plan, List<Samples> filters) {
    this.heap = heap;
    this.plan = plan;
    this.filterCount = filters.size();
    this.fft = new Fft(plan.convLength());
    int parts = 2 * plan.convLength();
    if (plan.job().precision() == Precision.SINGLE) {
      singles = heap.take(bytes(), () -> new float[filterCount][parts]);
    } else {
      doubles = heap.take(bytes(), () -> new double[filterCount][parts]);
    }
    Parallel.forEach(filterCount, Workspace.threads(plan), f -> transform(filters.get(f), f));
  }

  private void transform(Samples taps, int filter) {
    double[] pairs = singles.length == 0 ? doubles[filter] : new double[2 * plan.convLength()];
    for (int k = 0; k < taps.length(); k++) {
      pairs[2 * k] = taps.re(k) / plan.convLength();
      pairs[2 * k + 1] = taps.im(k) / plan.convLength();
    }
    fft.forward(pairs);
    for (int i = 0; singles.length > 0 && i < pairs.length; i++) {
      singles[filter][i] = (float) pairs[i];
    }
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
