package org.overlapsave.internal.check;

import org.overlapsave.internal.device.Found;
import org.overlapsave.internal.device.HitList;
import org.overlapsave.internal.device.Queue;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.device.Spectra;

/** Verifies a screened search: it must list what the exact kernels do, to the last bit. */
final class ScreenTrial {
  private static final int FIRST_CAPACITY = 1 << 16;

  private ScreenTrial() {}

  static ScreenProof.Outcome verify(
      String deviceName, Queue queue, Spectra spectra, Span span, double[] thresholds) {
    queue.detect(spectra, span, thresholds, FIRST_CAPACITY);
    Found found = queue.found();
    int capacity = (int) found.count() + 1;
    if (!found.complete()) {
      queue.detect(spectra, span, thresholds, capacity);
      found = queue.found();
    }
    HitList exact = found.hits().sorted();
    queue.screen(spectra, span, thresholds, capacity);
    Found screened = queue.found();
    double redone = queue.redone();
    if (screened.count() != exact.size()) {
      throw new WrongResultException(
          deviceName,
          "the screen gives " + screened.count() + " hits where there are " + exact.size());
    }
    HitList hits = screened.hits().sorted();
    for (int i = 0; i < hits.size(); i++) {
      if (hits.row(i) != exact.row(i)
          || hits.sample(i) != exact.sample(i)
          || hits.statistic(i) != exact.statistic(i)
          || (hits.withValues() && (hits.re(i) != exact.re(i) || hits.im(i) != exact.im(i)))) {
        throw new WrongResultException(deviceName, "the screen changes a hit");
      }
    }
    return new ScreenProof.Outcome(hits.size(), redone);
  }
}
