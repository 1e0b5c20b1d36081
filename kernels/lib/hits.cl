// Results that reach their filter's threshold into a list. The others are never stored.
// output.cl includes this.
#include "lib/hit_list.cl"

// A kernel's parameters for its output. Filter f of channel c is row row_0 + c * channel_rows + f, and the
// launch's first sample has the number sample_0. With SCALED, a threshold is two numbers: a
// mantissa and an exponent.
#define OUTPUT \
  global Head *head, global const real *restrict thresholds, int threshold_0, int row_0, int channel_rows, int sample_0
#define DESTINATION(f, own) \
  destination_of(head, thresholds, threshold_0 + (own) + (f), row_0 + (f), channel_rows, sample_0)

typedef struct {
  global Head *head;
  real threshold;
  int exponent, row, channel_rows, sample_0;
} Destination;

INLINE Destination destination_of(global Head *head, global const real *thresholds, int index, int row,
                                  int channel_rows, int sample_0) {
  const Destination to = {head, thresholds[SCALED ? 2 * index : index], SCALED ? (int)thresholds[2 * index + 1] : 0,
                          row, channel_rows, sample_0};
  return to;
}

// The threshold for results whose samples lack a power of two. One above zero stays above zero.
INLINE real threshold_for(const Destination to, int exponent) {
  if (!SCALED) return to.threshold;
  const real threshold = scaled(to.threshold, to.exponent - DEGREE * exponent);
  return to.threshold > 0 ? fmax(threshold, SMALLEST_NORMAL) : threshold;
}

INLINE void list_hits(const Destination to, const Crop crop, const Finished *finished, const int rider) {
  const real threshold = threshold_for(to, finished->exponent[rider]);
  uint hits = 0;
  UNROLL for (int i = 0; i < E; i++) hits |= (uint)(finished->results[i][rider] >= threshold) << i;
  hits &= crop.keep[rider];
  if (!hits) return;
  const uint capacity = to.head->capacity;
  uint at = reserve_hits(to.head, popcount(hits));
  global Hit *list = hits_of(to.head);
  const int first = first_kept(not_hoisted(crop.n[rider])), row = to.row + crop.channel * to.channel_rows;
  UNROLL for (int i = 0; i < E; i++) {
    if (!(hits >> i & 1) || at >= capacity) continue;
    global Hit *hit = list + at++;
    hit->statistic = finished->results[i][rider];
    hit->re = WITH_VALUE ? finished->samples[i][rider].x : 0;
    hit->im = WITH_VALUE ? finished->samples[i][rider].y : 0;
    hit->row = row;
    hit->sample = to.sample_0 + first + kept_before(i, crop.low);
    hit->exponent = finished->exponent[rider];
  }
}

// Hits are rare, so one comparison usually settles all of a work-item's results.
INLINE void deliver(const Destination to, const Crop crop, const Finished *finished) {
  real largest = finished->results[0][0];
  UNROLL for (int i = 1; i < E * RIDERS; i++) largest = fmax(largest, finished->results[i / RIDERS][i % RIDERS]);
  if (largest < fmin(threshold_for(to, finished->exponent[0]), threshold_for(to, finished->exponent[RIDERS - 1]))) return;
  list_hits(to, crop, finished, 0);
  if (RIDERS == 2) list_hits(to, crop, finished, RIDERS - 1);
}
