// Which of a work-item's values are output samples: neither aliased nor past the end.
#include "lib/span.cl"

#define RIDERS (PAIRED ? 2 : 1) // segments in a transform

// Value i of a rider is sample n[rider] + (i << low), and counts if bit i of keep[rider] is set.
typedef struct {
  int low, n[RIDERS];
  uint keep[RIDERS];
} Window;

// Bit i is set if i << low is less than the limit.
INLINE uint below(int limit, int low) {
  const int bits = (max(limit, 0) + (1 << low) - 1) >> low;
  return bits >= 32 ? ~0u : (1u << bits) - 1;
}

INLINE Window window_at(const Span span, int transform, int position, int low) {
  Window window;
  window.low = low;
  UNROLL for (int rider = 0; rider < RIDERS; rider++) {
    window.n[rider] = sample_at(span, transform, position) + rider * span.hop;
    window.keep[rider] = ~below(span.overlap - position, low) & below(span.count - window.n[rider], low);
  }
  return window;
}
