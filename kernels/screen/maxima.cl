// All that the screen keeps of a convolution: the largest level in each of a few equal zones of it.
// A level is the power, or with two riders the magnitude of a part. A maximum is a uint whose upper
// 16 bits are a half without a sign; these have the order of their numbers, with NaNs last.
//
// Build options:
//   LOG_ROWS   log2 of the rows of 4096 points in a transform, 0 to 7
#include "screen/halves.cl"

#define ROWS (1 << LOG_ROWS)
#define WHOLE (ROWS <= 4) // a transform fits a work-group
#define ZONES (WHOLE ? 1 : ROWS < 16 ? ROWS : 16)

INLINE uint larger_of(halves levels) { return max(levels, levels << 16); }

// Raises maxima[i] to levels[i], for each i below the count. A whole warp must do so together.
#if TENSOR // one atomic instruction serves all
#define RAISE(maxima, levels, count)                                    \
  {                                                                     \
    const int lane = get_local_id(0) % 32;                              \
    uint mine = 0;                                                      \
    UNROLL for (int i = 0; i < (count); i++) {                          \
      uint top = larger_of(levels[i]);                                  \
      asm volatile("redux.sync.max.u32 %0, %0, 0xffffffff;" : "+r"(top)); \
      mine = i == 0 || lane == i ? top : mine;                          \
    }                                                                   \
    if (lane < (count)) atomic_max((maxima) + lane, mine);              \
  }
#else
#define RAISE(maxima, levels, count) \
  for (int i = 0; i < (count); i++) atomic_max((maxima) + i, larger_of(levels[i]));
#endif
