// The FFT's arithmetic, on the E values that a work-item holds.
//
// Every transform here is the in-place radix-2 network. Going back from a spectrum, which is in
// bit-reversed order, stage s joins the positions p and p + 2^s; the forward transform is the same
// network run backwards. A pass does the stages for LOG_E bits of the position, from bit `low` up.
//
// Build options:
//   LOG_E   log2 of the values that a work-item holds: 1 to 5, or 6 in a pass over columns
#include "lib/numbers.cl"

#define E (1 << LOG_E)

// The position of a work-item's first value in a pass. Value i is at that plus (i << low).
INLINE int first_position(int item, int low) {
  const int below = item & ((1 << low) - 1);
  return (item - below) * E + below;
}

// Half of a stage's twiddles are the other half times i, so E / 2 values serve a pass: slot 0 for
// its first stage, then slots 2^(s - 1) to 2^s - 1 for stage s.
INLINE int stage_of(int slot) { return (slot > 0) + (slot > 1) + (slot > 3) + (slot > 7) + (slot > 15); }

// roots[2^s + k] = exp(2 pi i k / 2^(s + 1)), for k < 2^s, rounded once from higher precision.
INLINE void load_pass_twiddles(cplx *twiddles, global const cplx *roots, int item, int low) {
  UNROLL for (int slot = 0; slot < E / 2; slot++) {
    const int stage = stage_of(slot), j = slot - (1 << stage) / 2;
    twiddles[slot] = roots[(((1 << stage) + j) << low) + (item & ((1 << low) - 1))];
  }
}

// cos(2 pi k / 64) for k from 0 to 16.
INLINE real cos64(int k) {
  return k == 0    ? CONSTANT(1.0)
         : k == 1  ? CONSTANT(0.99518472667219688624)
         : k == 2  ? CONSTANT(0.98078528040323044913)
         : k == 3  ? CONSTANT(0.95694033573220886494)
         : k == 4  ? CONSTANT(0.92387953251128675613)
         : k == 5  ? CONSTANT(0.88192126434835502971)
         : k == 6  ? CONSTANT(0.83146961230254523708)
         : k == 7  ? CONSTANT(0.77301045336273696081)
         : k == 8  ? CONSTANT(0.70710678118654752440)
         : k == 9  ? CONSTANT(0.63439328416364549822)
         : k == 10 ? CONSTANT(0.55557023301960222474)
         : k == 11 ? CONSTANT(0.47139673682599764856)
         : k == 12 ? CONSTANT(0.38268343236508977173)
         : k == 13 ? CONSTANT(0.29028467725446236764)
         : k == 14 ? CONSTANT(0.19509032201612826785)
         : k == 15 ? CONSTANT(0.09801714032956060199)
                   : CONSTANT(0.0);
}

// The twiddles of the pass at bit 0 are the same for every work-item.
INLINE void constant_twiddles(cplx *twiddles) {
  UNROLL for (int slot = 0; slot < E / 2; slot++) {
    const int stage = stage_of(slot), k = (slot - (1 << stage) / 2) * (32 >> stage);
    twiddles[slot] = (cplx)(cos64(k), cos64(16 - k));
  }
}

// (a, b) <- (a + w b, a - w b) in six FMAs.
INLINE void butterfly(value *a, value *b, cplx w) {
  const part re = w.x, im = w.y, two = 2;
  const value sum = computed(fma(re, b->x, fma(NEGATED(im), b->y, a->x)),
                             fma(re, b->y, fma(im, b->x, a->y)));
  *b = computed(fma(two, a->x, NEGATED(sum.x)), fma(two, a->y, NEGATED(sum.y)));
  *a = sum;
}

INLINE void sum_and_difference(value *a, value *b) {
  const value sum = computed(a->x + b->x, a->y + b->y);
  *b = computed(a->x - b->x, a->y - b->y);
  *a = sum;
}

// With `constants`, the twiddles are those of constant_twiddles, and those that are 1 cost nothing.
INLINE void run_stage(value *v, const cplx *twiddles, const bool constants, const int stage,
                      const bool forward) {
  const int gap = 1 << stage;
  UNROLL for (int i = 0; i < E; i++) {
    if (i & gap) continue;
    const int j = stage ? i & (gap / 2 - 1) : 0;
    const bool turned = i & (gap / 2), one = constants && j == 0;
    const cplx w = twiddles[gap / 2 + j];
    value *a = v + i, *b = v + i + gap;
    if (forward) {
      sum_and_difference(a, b);
      if (!one) *b = multiply(*b, conjugate(w));
      if (turned) *b = over_i(*b);
    } else {
      if (turned) *b = times_i(*b);
      if (one) sum_and_difference(a, b);
      else butterfly(a, b, w);
    }
  }
}

// One pass, without its stages below `first_stage`.
INLINE void run_pass(value *v, const cplx *twiddles, const bool constants, const int first_stage,
                     const bool forward) {
  REPEAT(step, LOG_E, {
    const int stage = forward ? LOG_E - 1 - step : step;
    if (stage >= first_stage) run_stage(v, twiddles, constants, stage, forward);
  })
}
