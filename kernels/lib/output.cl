// The way out of every method: post-process, then store or detect the samples of a window.
//
// Build options:
//   DETECT   list the hits instead of storing the plane
#include "lib/post.cl"
#include "lib/window.cl"
#if DETECT
#include "lib/hits.cl"
#else
#include "lib/store.cl"
#endif

// `earlier` holds the samples 2 * REACH before those in v.
INLINE void emit(const Row row, const Window window, const cplx *v, const cplx *earlier) {
  result results[E][RIDERS];
  UNROLL for (int i = 0; i < E; i++) {
#if PAIRED
    results[i][0] = post(v[i].x, earlier[i].x);
    results[i][1] = post(v[i].y, earlier[i].y);
#else
    results[i][0] = post(v[i], earlier[i]);
#endif
  }
  deliver(row, window, results);
}
