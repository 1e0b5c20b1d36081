// The way out for a bundle of transforms (lanes.cl).
#include "lib/lanes.cl"
#include "lib/output.cl"

INLINE void find_crops(Crop *crops, const Span span, global const uint *peaks, int bundle, int item) {
  for (int lane = 0; lane < LANES; lane++) {
    crops[lane] = crop_at(span, peaks, bundle * LANES + lane, item, LOG_T);
  }
}

// Comes after end_inverse, and must be reached by the whole work-group.
INLINE void emit_lanes(const Fft *fft, const Span span, const Row row, const Crop *crops, const value *v) {
#if REACH
  value middle[E], earlier[E];
  const int first = span.overlap - 2 * DECIMATION; // no sample that counts looks back further
  share_samples(fft, v, first);
  fetch_earlier(fft, earlier, v, 2 * DECIMATION, first);
  if (NEEDS_MIDDLE) fetch_earlier(fft, middle, v, DECIMATION, first);
#else
  const value *middle = v, *earlier = v;
#endif
  for (int lane = 0; lane < LANES; lane++) {
    cplx before[E], y[E], after[E];
    UNROLL for (int i = 0; i < E; i++) {
      before[i] = (cplx)(LANE(earlier[i].x, lane), LANE(earlier[i].y, lane));
      after[i] = (cplx)(LANE(v[i].x, lane), LANE(v[i].y, lane));
      y[i] = NEEDS_MIDDLE ? (cplx)(LANE(middle[i].x, lane), LANE(middle[i].y, lane)) : after[i];
    }
    emit(span, row, crops[lane], before, y, after);
  }
}
