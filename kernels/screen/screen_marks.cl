// Holds each pair's maxima against its threshold, and lists what the exact kernels must redo.
// The screen's segments are not theirs, so a zone marks every exact bundle that it overlaps.
//
// Rounding moves a sample by up to about 0.4% of its pair's largest, aliased ones included.
// A zone is passed over only if it stays under the threshold with MARGIN of that largest added.
#include "lib/output.cl"
#include "screen/maxima.cl"

#define MARGIN 0.03f

// Under this bar, the errors of subnormal halves could use up the margin: 2^-25 in each of the
// transform's values, or in a power. It is reached where the filter rejects what dominates a segment.
#define LOWEST_BAR fmax(0x1p-7f, 0x1p-8f * sqrt((float)ROWS))

INLINE float amplitude_of(uint maximum) {
  const ushort bits = maximum >> 16;
  const float level = vload_half(0, (const half *)&bits);
  return RIDERS == 2 ? level : sqrt(level);
}

// `tally` has the count of marks, then a bit for each, and starts as zeros. A mark is the number
// bundle * filters + filter. Once the count is above the capacity, the list is no longer complete.
INLINE void mark(global uint *tally, global uint *list, uint capacity, uint number) {
  const uint bit = 1u << number % 32;
  if (atomic_or(tally + 1 + number / 32, bit) & bit) return;
  const uint at = atomic_inc(tally);
  if (at < capacity) list[at] = number;
}

// `exact` is the span as the exact kernels cut it, into bundles of `lanes` transforms.
kernel void screen_marks(SPAN, const Span exact, int lanes, global const uint *restrict maxima,
                         global const float *restrict segment_sizes, global const float *restrict filter_sizes,
                         global uint *tally, global uint *list, uint capacity, OUTPUT) {
  const uint pair = get_global_id(0), filter = pair / span.transforms, transform = pair % span.transforms;
  if (filter >= span.filters) return;
  const Row row = ROW(filter, 0);
  const int exponent = max(segment_exponent(span, peaks, transform, 0),
                           segment_exponent(span, peaks, transform, RIDERS - 1));
  const real threshold = threshold_for(row.destination, exponent + span.exponent + row.filter.exponent);

  // The threshold as an amplitude on the screen. Each spectrum has an rms of 2, and the inverse
  // transform divides by the root of its length. A threshold of 0 or less gives no usable bar.
  const float sizes = segment_sizes[transform] + filter_sizes[span.first_filter + filter];
  const float bar = exp2((float)log2(threshold) / DEGREE - sizes + 2 + (12 + LOG_ROWS) / 2.0f);
  maxima += (size_t)pair * ZONES;
  uint largest = 0;
  UNROLL for (int zone = 0; zone < ZONES; zone++) largest = max(largest, maxima[zone]);
  const float doubt = MARGIN * amplitude_of(largest);

  const Place place = place_of(span, transform);
  const int width = ROWS * 4096 / ZONES, stride = RIDERS * exact.hop, first = place.channel * exact.per_channel;
  for (int zone = 0; zone < ZONES; zone++) {
    if (bar >= LOWEST_BAR && amplitude_of(maxima[zone]) + doubt < bar) continue; // a NaN fails this
    for (int rider = 0; rider < RIDERS; rider++) {
      const int start = sample_at(span, place, rider * span.hop);
      const int from = start + max(zone * width, span.overlap), to = min(start + (zone + 1) * width, span.count);
      for (int t = from / stride; from < to && t <= (to - 1) / stride && *tally <= capacity; t++) {
        mark(tally, list, capacity, (first + t) / lanes * span.filters + filter);
      }
    }
  }
}
