// The way in for a bundle of transforms (lanes.cl).
#include "lib/input.cl"
#include "lib/lanes.cl"

INLINE void load_lanes(value *x, global const stored *signal, const Span span, global const uint *peaks,
                       int bundle, int item) {
  for (int lane = 0; lane < LANES; lane++) {
    cplx one[E];
    load_segment(one, signal, span, peaks, bundle * LANES + lane, item, LOG_T);
    UNROLL for (int i = 0; i < E; i++) {
      LANE(x[i].x, lane) = one[i].x;
      LANE(x[i].y, lane) = one[i].y;
    }
  }
}
