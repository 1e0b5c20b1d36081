// The way out for a bundle of transforms (lanes.cl).
#include "lib/lanes.cl"
#include "lib/output.cl"

// A CPU stores fastest where each work-item has a run of neighbouring samples.
#define IN_RUNS (LANES > 1 && !DETECT && !REACH && DECIMATION == 1)

INLINE void find_crops(Crop *crops, const Span span, global const uint *peaks, int bundle, int item) {
  for (int lane = 0; lane < LANES; lane++) {
    crops[lane] = crop_at(span, peaks, bundle * LANES + lane, IN_RUNS ? item * E : item, IN_RUNS ? 0 : LOG_T);
  }
}

// Deals the samples out in runs, through one more exchange, and emits them.
INLINE void emit_runs(const Fft *fft, const Span span, const Row row, const Crop *crops, const value *v) {
  write_cells(fft, v, PASSES - 1);
  synchronise(T);
  for (int lane = 0; lane < LANES; lane++) {
    Crop crop = crops[lane];
    crop.low = 0;
    if (!(crop.keep[0] | crop.keep[RIDERS - 1])) continue;
    local const real *run = (local const real *)cells_of(fft, 0) + lane;
    cplx y[E];
    UNROLL for (int i = 0; i < E; i++) y[i] = (cplx)(run[2 * i * LANES], run[(2 * i + 1) * LANES]);
    const mask all = below(E, 0);
    if ((crop.keep[0] & crop.keep[RIDERS - 1] & all) == all) {
      // With constant masks the stores need no branches, and join into vectors.
      crop.keep[0] = crop.keep[RIDERS - 1] = all;
      emit(span, row, crop, y, y, y);
    } else {
      emit(span, row, crop, y, y, y);
    }
  }
}

// Hits are rare, so one comparison of vectors usually shows that no lane has any.
INLINE bool has_no_hit(const Row row, const value *v) {
#if LANES > 1 && DETECT && !SCALED && !SHIFTED && (defined(POST_POWER) || defined(POST_VALUE))
  part largest = -INFINITY;
  UNROLL for (int i = 0; i < E; i++) {
    const part re = v[i].x, im = v[i].y;
    largest = max(largest, DEGREE == 1 ? max(re, im) : RIDERS == 2 ? max(re * re, im * im) : fma(re, re, im * im));
  }
  return !any(largest >= row.destination.threshold);
#else
  return false;
#endif
}

// Comes after end_inverse, and must be reached by the whole work-group.
INLINE void emit_lanes(const Fft *fft, const Span span, const Row row, const Crop *crops, const value *v) {
  if (IN_RUNS) {
    emit_runs(fft, span, row, crops, v);
    return;
  }
#if REACH
  value middle[E], earlier[E];
  const int first = span.overlap - 2 * DECIMATION; // no sample that counts looks back further
  share_samples(fft, v, first);
  fetch_earlier(fft, earlier, v, 2 * DECIMATION, first);
  if (NEEDS_MIDDLE) fetch_earlier(fft, middle, v, DECIMATION, first);
#else
  const value *middle = v, *earlier = v;
#endif
  if (has_no_hit(row, v)) return;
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
