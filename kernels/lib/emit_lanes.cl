// The way out for a bundle of transforms (lanes.cl).
#include "lib/lanes.cl"
#include "lib/output.cl"

INLINE void find_windows(Window *windows, const Span span, int bundle, int item) {
  for (int lane = 0; lane < LANES; lane++) {
    windows[lane] = window_at(span, bundle * LANES + lane, item, LOG_T);
  }
}

INLINE void emit_lanes(const Row row, const Window *windows, const value *v, const value *earlier) {
  for (int lane = 0; lane < LANES; lane++) {
    cplx one[E], before[E];
    UNROLL for (int i = 0; i < E; i++) {
      one[i] = (cplx)(LANE(v[i].x, lane), LANE(v[i].y, lane));
      before[i] = (cplx)(LANE(earlier[i].x, lane), LANE(earlier[i].y, lane));
    }
    emit(row, windows[lane], one, before);
  }
}
