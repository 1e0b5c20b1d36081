// Ends the transforms whose rows screen_rows.cl left in the plane, and raises their maxima, which
// must start at zero. A work-item takes one column, with a complex number in each word.
#include "screen/maxima.cl"

// cos(2 pi k / 128) for k from 0 to 32.
constant float COSINES[] = {
    1.000000f, 0.998795f, 0.995185f, 0.989177f, 0.980785f, 0.970031f, 0.956940f, 0.941544f, 0.923880f,
    0.903989f, 0.881921f, 0.857729f, 0.831470f, 0.803208f, 0.773010f, 0.740951f, 0.707107f, 0.671559f,
    0.634393f, 0.595699f, 0.555570f, 0.514103f, 0.471397f, 0.427555f, 0.382683f, 0.336890f, 0.290285f,
    0.242980f, 0.195090f, 0.146730f, 0.098017f, 0.049068f, 0.000000f};

// (a, b) <- (a + w b, a - w b), where w = exp(2 pi i k / 128) and k is below 64.
INLINE void half_butterfly(halves *a, halves *b, const int k) {
  if (k == 0) {
    const halves sum = add2(*a, *b);
    *b = sub2(*a, *b);
    *a = sum;
    return;
  }
  const float c = k <= 32 ? COSINES[k] : -COSINES[64 - k], s = COSINES[abs(32 - k)];
  const halves sum = fma2(low_twice(*b), halves_of(c, s), fma2(high_twice(*b), halves_of(-s, c), *a));
  *b = fma2(*a, TWO, neg2(sum));
  *a = sum;
}

INLINE void half_stage(halves *v, const int stage) {
  if (stage >= LOG_ROWS) return;
  const int gap = 1 << stage;
  UNROLL for (int i = 0; i < ROWS / 2; i++) {
    const int j = i % gap, a = 2 * i - j;
    half_butterfly(v + a, v + a + gap, j * (64 >> stage));
  }
}

INLINE halves level_of(halves y) {
  if (RIDERS == 2) return abs2(y);
  const halves squares = mul2(y, y);
  return add2(low_twice(squares), high_twice(squares));
}

// The plane has `transforms` blocks for each filter, where the maxima have `pitch` pairs.
kernel void screen_columns(global const halves *restrict plane, int transforms, global uint *restrict maxima,
                           int first_pair, int pitch) {
  // The plane's end was written last, and may still be in the cache.
  const uint block = (get_global_size(0) - 1 - get_global_id(0)) / 4096;
  global const halves *top = plane + (size_t)block * ROWS * 4096 + get_global_id(0) % 4096;
  halves v[ROWS];
  UNROLL for (int i = 0; i < ROWS; i++) v[i] = top[i * 4096];
  REPEAT(stage, 5, half_stage(v, stage);)
  half_stage(v, 5);
  half_stage(v, 6);
  halves levels[ZONES];
  UNROLL for (int i = 0; i < ROWS; i++) {
    const int zone = i / (ROWS / ZONES);
    levels[zone] = i % (ROWS / ZONES) ? max2(levels[zone], level_of(v[i])) : level_of(v[i]);
  }
  const size_t pair = first_pair + block / transforms * pitch + block % transforms;
  RAISE(maxima + pair * ZONES, levels, ZONES)
}
