// A CPU runs a work-group's items one after another, so its speed has to come from vectors: each
// work-item takes part in LANES neighbouring transforms at once. Only the way in and the way
// out, in load_lanes.cl and emit_lanes.cl, go lane by lane. A GPU has one lane.
#include "lib/fft.cl"
#include "lib/span.cl"

// A bundle is the transforms in one work-item's lanes. They share their filters, so where each
// channel has its own, the host rounds a channel's transforms up to whole bundles.
#define BUNDLES(span) ((span.transforms + LANES - 1) / LANES)
#define OWN_FILTERS(span, bundle) own_filters(span, (bundle) * LANES)

#if LANES > 1
#define LANE(vector, lane) ((real *)&(vector))[lane]
#else
#define LANE(number, lane) (number)
#endif
