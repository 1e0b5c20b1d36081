// The way out of every method: drop the aliased samples, post-process, then store or detect.
//
// Build options:
//   DETECT   list the hits instead of storing the plane
#include "lib/post.cl"
#include "lib/span.cl"
#if DETECT
#include "lib/hits.cl"
#else
#include "lib/store.cl"
#endif

// A work-item's samples in one transform: value i is sample n + (i << low).
typedef struct {
  int n, low;
  uint keep, keep_partner; // bit i: value i is neither aliased nor past the end
} Window;

// Bit i is set if i << low is less than the limit.
INLINE uint below(int limit, int low) {
  const int bits = (max(limit, 0) + (1 << low) - 1) >> low;
  return bits >= 32 ? ~0u : (1u << bits) - 1;
}

INLINE Window window_at(const Span span, int transform, int position, int low) {
  const int n = sample_at(span, transform, position);
  const uint unaliased = ~below(span.overlap - position, low);
  const Window window = {n, low, unaliased & below(span.count - n, low),
                         unaliased & below(span.count - n - span.hop, low)};
  return window;
}

// `earlier` holds the samples 2 * REACH before those in v.
INLINE void emit(const Row row, const Span span, const Window window, const cplx *v,
                 const cplx *earlier) {
  result results[E];
#if PAIRED
  UNROLL for (int i = 0; i < E; i++) results[i] = post(v[i].x, earlier[i].x);
  deliver(row, window.n, window.low, results, window.keep);
  UNROLL for (int i = 0; i < E; i++) results[i] = post(v[i].y, earlier[i].y);
  deliver(row, window.n + span.hop, window.low, results, window.keep_partner);
#else
  UNROLL for (int i = 0; i < E; i++) results[i] = post(v[i], earlier[i]);
  deliver(row, window.n, window.low, results, window.keep);
#endif
}
