// Results into a plane in device memory.
//
// Build options:
//   NVIDIA   stores are predicated, and leave the first cache to the filter spectra
#include "lib/post.cl"
#include "lib/window.cl"

// A kernel's last parameters. Sample n of filter f belongs at out[offset + f * pitch + n].
#define OUTPUT global result *restrict out, long offset, long pitch
#define ROW(filter) (out + offset + (filter) * pitch)
typedef global result *Row;

#if NVIDIA
// NVIDIA's compiler turns a plain `if` into a branch and works out the address anew in each.
#if DOUBLE
#define TYPE ".f64"
#define REGISTER "d"
#else
#define TYPE ".f32"
#define REGISTER "f"
#endif
#define STORE_IF \
  "{ .reg .pred p; .reg .b32 t; and.b32 t, %1, %2; setp.ne.b32 p, t, 0; @p st.global.L1::no_allocate"

INLINE void store_if(global result *to, uint keep, uint bit, result number) {
#if COMPLEX_RESULT
  asm volatile(STORE_IF ".v2" TYPE " [%0], {%3, %4}; }" ::"l"(to), "r"(keep), "r"(bit),
               REGISTER(number.x), REGISTER(number.y));
#else
  asm volatile(STORE_IF TYPE " [%0], %3; }" ::"l"(to), "r"(keep), "r"(bit), REGISTER(number));
#endif
}
#else
INLINE void store_if(global result *to, uint keep, uint bit, result number) {
  if (keep & bit) *to = number;
}
#endif

// Riders take turns in runs of eight: that frees registers early, and one instruction can unpack
// a run's bits of `keep`.
INLINE void deliver(const Row row, const Window window, result results[E][RIDERS]) {
  const int run = E < 8 ? E : 8;
  UNROLL for (int k = 0; k < E * RIDERS; k++) {
    const int rider = k / run % RIDERS, i = k / (run * RIDERS) * run + k % run;
    store_if(row + window.n[rider] + (i << window.low), window.keep[rider], 1u << i, results[i][rider]);
  }
}
