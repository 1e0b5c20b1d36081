// Results into a plane in device memory. output.cl includes this.
//
// Build options:
//   SCATTERED   the launch's filters do not follow each other in the output, so each names its row
//   NVIDIA      stores are predicated, and leave the first cache to the filter spectra

// A kernel's parameters for its output. Sample n of filter f and channel c belongs at
// out[offset + c * channel_pitch + f * pitch + n].
#define OUTPUT global result *restrict out, long offset, long pitch, long channel_pitch
#define DESTINATION(f, own) \
  destination_of(out + offset + (SCATTERED ? FILTER(f, own).row : (f)) * pitch, channel_pitch)

typedef struct {
  global result *row;
  long channel_pitch;
} Destination;

INLINE Destination destination_of(global result *row, long channel_pitch) {
  const Destination to = {row, channel_pitch};
  return to;
}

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

INLINE result unscaled(result number, int exponent) {
#if !SCALED || DEGREE == 0
  return number;
#elif COMPLEX_RESULT
  return scaled_pair(number, DEGREE * exponent);
#else
  return scaled(number, DEGREE * exponent);
#endif
}

// Riders take turns in runs of eight: that frees registers early, and one instruction can unpack
// a run's bits of `keep`.
INLINE void deliver(const Destination to, const Crop crop, const Finished *finished) {
  global result *row = to.row + crop.channel * to.channel_pitch;
  const int run = E < 8 ? E : 8;
  UNROLL for (int k = 0; k < E * RIDERS; k++) {
    const int rider = k / run % RIDERS, i = k / (run * RIDERS) * run + k % run;
    int first = first_kept(crop.n[rider]);
    FORGET(first);
    store_if(row + first + kept_before(i, crop.low), (uint)(crop.keep[rider] >> (i & 32)), 1u << (i & 31),
             unscaled(finished->results[i][rider], finished->exponent[rider]));
  }
}
