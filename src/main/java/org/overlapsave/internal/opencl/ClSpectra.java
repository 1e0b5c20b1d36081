package org.overlapsave.internal.opencl;

import java.nio.ByteBuffer;
import java.util.List;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Spectra;
import org.overlapsave.internal.opencl.runtime.Calls;
import org.overlapsave.internal.opencl.runtime.ClContext;
import org.overlapsave.internal.opencl.runtime.ClMemory;
import org.overlapsave.internal.opencl.runtime.Commands;
import org.overlapsave.internal.opencl.runtime.Transfers;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/** Owns what a route's kernels read: the filters' spectra and the twiddles. */
record ClSpectra(Route route, int filterCount, Memory spectra, Memory roots, Kernels kernels)
    implements Spectra {
  private static final int UPLOAD_BYTES = 16 << 20;

  /** Transforms the filters on the device, with the FFT that the signal goes through. */
  static ClSpectra prepare(
      ClContext context, Commands commands, Route route, Kernels kernels, List<Samples> filters) {
    Plan plan = route.plan();
    Memory roots = new ClMemory(context, plan.spectrumBytes());
    try {
      Memory spectra = new ClMemory(context, plan.spectrumBytes() * filters.size());
      ClSpectra prepared = new ClSpectra(route, filters.size(), spectra, roots, kernels);
      try {
        commands.transfers().write(Roots.table(route.precision(), plan.convLength()), roots, 0);
        prepared.upload(commands, filters);
        prepared.transform(commands);
        commands.finish();
        return prepared;
      } catch (RuntimeException | Error e) {
        spectra.close();
        throw e;
      }
    } catch (RuntimeException | Error e) {
      roots.close();
      throw e;
    }
  }

  private void upload(Commands commands, List<Samples> filters) {
    SampleType type = SampleType.of(route.precision(), true);
    int taps = plan().job().filterLength();
    int bytes = taps * type.bytes();
    int batch = Math.max(1, Math.min(filterCount, UPLOAD_BYTES / bytes));
    ByteBuffer host = Calls.direct(batch * bytes);
    Samples packed = Samples.of(type, host);
    long pitch = plan().spectrumBytes();
    commands.fill(spectra, spectra.bytes(), 0);
    for (int first = 0; first < filterCount; first += batch) {
      if (first > 0) {
        commands.finish();
      }
      int count = Math.min(batch, filterCount - first);
      for (int i = 0; i < count; i++) {
        filters.get(first + i).copyTo(packed.slice(i * taps, taps));
      }
      commands
          .transfers()
          .write(host, new Transfers.Block(spectra, first * pitch, pitch, count, bytes));
    }
  }

  private void transform(Commands commands) {
    long values = (long) filterCount * plan().convLength();
    for (Route.Pass pass : route.columns()) {
      pass.inPlace(commands, route.precision(), true, spectra, 0, values, roots);
    }
    // Only the length and the values decide a spectrum's order, so most routes share this build.
    Layout rows = route.rows();
    Layout plain = new Layout(rows.length(), rows.values(), 1, 1, 0, 1, false, 1, 1);
    commands.launch(
        Builds.of("spectra", route.precision(), plain),
        values / plain.length(),
        plain.groupSize(),
        List.of(spectra, roots, route.real(1.0 / plan().convLength())));
  }

  @Override
  public Plan plan() {
    return route.plan();
  }

  @Override
  public void close() {
    try (roots) {
      spectra.close();
    }
  }
}
