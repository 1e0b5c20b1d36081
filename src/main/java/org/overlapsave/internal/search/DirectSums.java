package org.overlapsave.internal.search;

import org.overlapsave.internal.check.Direct;
import org.overlapsave.internal.device.HitList;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.host.Parallel;
import org.overlapsave.internal.plan.Bank;
import org.overlapsave.internal.plan.FilterRows;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Options;
import org.overlapsave.internal.run.Launch;
import org.overlapsave.internal.run.Slot;
import org.overlapsave.model.Post;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/**
 * Settles the candidates of a loud launch. Each that rounding casts doubt on is worked out again by
 * the definition of the convolution, where no sample outside the filter's reach can disturb it.
 *
 * @param peak the highest peak of the launch's segments
 */
record DirectSums(Rounding rounding, Launch launch, double peak) {
  /** {@return the candidates with their true statistics, which may be below their thresholds} */
  HitList settle(Slot slot, HitList unsorted) {
    HitList candidates = unsorted.sorted();
    Bank bank = launch.job().group().bank();
    Span span = launch.span();
    Operation operation = launch.job().operation();
    int start = (int) Math.max(0, span.first() + operation.reach() - operation.history());
    long end =
        Math.min(
            span.signalLength(), span.first() + operation.extent(span.count()) + operation.reach());
    Samples signal = Samples.allocate(operation.signal(), (int) Math.max(0, end - start));
    FilterRows filters = launch.job().group().rows(launch.tile(), Precision.DOUBLE);
    Samples taps = Samples.allocate(SampleType.CF64, operation.filterLength());
    int loaded = -1;
    for (int row = 0, from = 0; row < launch.rows(); row++) {
      int to = from;
      while (to < candidates.size() && candidates.row(to) == launch.outputRow(row)) {
        to++;
      }
      if (to > from && loaded != row / span.filters()) {
        loaded = row / span.filters();
        slot.read(span.signal().from(loaded, start), signal);
      }
      if (to > from) {
        int index = bank.options().paired() ? row : row % span.filters();
        filters.read(index, taps);
        settle(new Terms(filters.entry(index), taps, signal, start), candidates, from, to);
      }
      from = to;
    }
    return candidates;
  }

  /** A row's filter, and its channel from sample {@code start} of the span's signal on. */
  private record Terms(FilterRows.Entry filter, Samples taps, Samples signal, int start) {}

  private void settle(Terms row, HitList hits, int from, int to) {
    int filter = row.filter().number();
    Precision precision = launch.job().operation().precision();
    Parallel.forEach(
        to - from,
        i -> {
          int at = from + i;
          if (rounding.doubts(filter, hits.statistic(at), peak, precision)) {
            double[] sum = sum(row, hits.sample(at) - launch.tile().position());
            hits.set(at, hits.row(at), hits.sample(at), sum[0], sum[1], sum[2]);
          }
        });
  }

  /** {@return the statistic and the value of the launch's sample n} */
  private double[] sum(Terms row, long n) {
    Options options = launch.job().group().bank().options();
    Post post = options.step().post();
    int decimation = options.decimation();
    long first = (n - post.reach()) * decimation;
    Samples y =
        Direct.samples(
            row.signal(),
            row.taps(),
            launch.span().first() - row.start() + first,
            1 + 2 * post.reach(),
            decimation);
    Direct.turnBack(y, row.filter().shift(), launch.span().time() + first, decimation);
    for (int i = 0; i < y.length(); i++) {
      y.set(
          i,
          Math.scalb(y.re(i), row.filter().exponent()),
          Math.scalb(y.im(i), row.filter().exponent()));
    }
    return new double[] {
      Direct.post(y, post, options.spacing()).re(0), y.re(post.reach()), y.im(post.reach())
    };
  }
}
