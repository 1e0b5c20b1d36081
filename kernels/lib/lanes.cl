// A CPU runs a work-group's items one after another, so its speed has to come from vectors: each
// work-item takes part in LANES neighbouring transforms at once. Only the way in, here, and the
// way out, in emit_lanes.cl, go lane by lane. A GPU has one lane.
#include "lib/fft.cl"
#include "lib/span.cl"

// A bundle is the transforms in one work-item's lanes.
#define BUNDLES(span) ((span.transforms + LANES - 1) / LANES)

#if LANES > 1
#define LANE(vector, lane) ((real *)&(vector))[lane]
#else
#define LANE(number, lane) (number)
#endif

INLINE void load_lanes(value *x, global const sample *signal, const Span span, int bundle, int item) {
  for (int lane = 0; lane < LANES; lane++) {
    cplx one[E];
    load_segment(one, signal, span, bundle * LANES + lane, item, LOG_T);
    UNROLL for (int i = 0; i < E; i++) {
      LANE(x[i].x, lane) = one[i].x;
      LANE(x[i].y, lane) = one[i].y;
    }
  }
}
