// Results into a plane in device memory.
//
// Build options:
//   STREAM   with NVIDIA: stores leave the caches to the filter spectra and the signal
#include "lib/post.cl"

// A kernel's last parameters. Sample n of filter f belongs at out[offset + f * pitch + n].
#define OUTPUT global result *restrict out, long offset, long pitch
#define ROW(filter) (out + offset + (filter) * pitch)
typedef global result *Row;

#if NVIDIA && STREAM && !DOUBLE
#if STREAM == 1
#define ST "st.global.L1::no_allocate"
#elif STREAM == 2
#define ST "st.global.cs"
#elif STREAM == 3
#define ST "st.global.cg"
#elif STREAM == 4
#define ST "st.global.wt"
#endif
INLINE void store(global result *to, result value) {
#if COMPLEX_RESULT
  asm volatile(ST ".v2.f32 [%0], {%1, %2};" ::"l"(to), "f"(value.x), "f"(value.y));
#else
  asm volatile(ST ".f32 [%0], %1;" ::"l"(to), "f"(value));
#endif
}
#else
INLINE void store(global result *to, result value) { *to = value; }
#endif

// results[i] is sample n + (i << low), and counts if bit i of `keep` is set.
INLINE void deliver(const Row row, int n, int low, const result *results, uint keep) {
#ifdef NO_STORE
  keep = *(real*)results == 1234.5f ? keep : 0;
#endif
  UNROLL for (int i = 0; i < E; i++) {
    if (keep >> i & 1) store(row + n + (i << low), results[i]);
  }
}
