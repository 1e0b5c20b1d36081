package org.overlapsave.internal.run;

import java.util.function.IntFunction;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.device.Spectra;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Plan;

/**
 * One pass of a group of filters over a signal. Its pieces go round the lanes, and a piece is ended
 * only when its lane is needed again, so the host, the link and the kernels all work at once.
 */
final class Run {
  private final Context context;
  private final IntFunction<Lane> lanes;
  private final Signal signal;
  private final Window window;
  private final Stage stage;
  private final Runnable[] endings;
  private long started;

  Run(Context context, IntFunction<Lane> lanes, Signal signal, Window window, Stage stage) {
    this.context = context;
    this.lanes = lanes;
    this.signal = signal;
    this.window = window;
    this.stage = stage;
    this.endings = new Runnable[context.budget().lanes()];
  }

  void through(Spectra spectra, int firstFilter) {
    Plan plan = spectra.plan();
    int widest =
        signal instanceof Signal.Host host
            ? context
                .budget()
                .stagedWidth(
                    plan, host.pinned() != null && spectra.filterCount() >= Storing.MANY_ROWS)
            : Integer.MAX_VALUE;
    for (long position = 0; position < window.count(); ) {
      Stage.Cut cut = stage.cut(plan, spectra.filterCount(), position, window.count());
      int width = (int) Math.min(Math.min(widest, cut.width()), window.count() - position);
      column(spectra, firstFilter, position, width, cut.height());
      position += width;
    }
    for (long piece = Math.max(0, started - endings.length); piece < started; piece++) {
      endings[(int) (piece % endings.length)].run();
    }
  }

  /** The pieces that share a stretch of signal, which each lane loads once. */
  private void column(Spectra spectra, int firstFilter, long position, int width, int height) {
    Operation job = spectra.plan().job();
    long first = window.first() + position;
    Stretch[] loaded = new Stretch[endings.length];
    for (int row = 0; row < spectra.filterCount(); row += height) {
      int index = (int) (started % endings.length);
      if (started >= endings.length) {
        endings[index].run();
      }
      Lane lane = lanes.apply(index);
      if (loaded[index] == null) {
        loaded[index] = Stretch.load(lane, signal, job, first, width);
      }
      Stretch stretch = loaded[index];
      if (signal.type().bytes() > job.signal().bytes()) {
        context.extent().narrowed(stretch.peak());
      }
      Range.Scale scale = context.range().scale(stretch.peak());
      int rows = Math.min(height, spectra.filterCount() - row);
      int offset = (int) (first - stretch.start());
      Span span =
          new Span(stretch.memory(), stretch.length(), offset, width, row, rows, scale.gain());
      endings[index] =
          stage.start(lane, new Piece(spectra, span, scale, firstFilter + row, position));
      started++;
    }
  }
}
