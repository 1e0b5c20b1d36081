// Lets half of a transform's warps run late.
//
// Between two barriers a warp ends one filter and begins the next, and with two buffers neither
// needs the other. If all warps take them in the same order, they all store at once and then all
// compute. So the late half begins the next filter first, and ends the previous one after that.
// The two halves reach the barrier from different places, which PTX allows and OpenCL C does not.
//
// Build options:
//   STAGGER   needs BUFFERS 2, three passes and two warps; has effect with NVIDIA and no REACH
#include "lib/fft.cl"

#if NVIDIA && STAGGER && !REACH
INLINE bool runs_late(int item) {
  int late; // taken from lane 0, so that the compiler knows it to be the same throughout a warp
  asm("shfl.sync.idx.b32 %0, %1, 0, 31, 0xffffffff;" : "=r"(late) : "r"(item & (T / 2)));
  return late;
}

INLINE void meet(void) { asm volatile("barrier.sync 1;" ::: "memory"); }
#else
INLINE bool runs_late(int item) { return false; }

INLINE void meet(void) { synchronise(T); }
#endif
