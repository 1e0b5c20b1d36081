// The end of a transform that fits a work-group: one, two or four rows, of which only the largest
// levels are wanted.
#include "screen/maxima.cl"
#include "screen/stages.cl"

#if WHOLE
// The largest levels (maxima.cl) among C + iS and C - iS, without working either out.
INLINE halves largest_levels(const Tile v) {
  halves levels[2];
  UNROLL for (int j = 0; j < 2; j++) {
    const halves a = v.re[2 * j], b = v.im[2 * j], c = v.re[2 * j + 1], d = v.im[2 * j + 1];
#if RIDERS == 2
    levels[j] = max2(add2(abs2(a), abs2(d)), add2(abs2(b), abs2(c)));
#else
    const halves squares = fma2(a, a, fma2(b, b, fma2(c, c, mul2(d, d))));
    levels[j] = fma2(abs2(fma2(neg2(a), d, mul2(b, c))), TWO, squares);
#endif
  }
  return max2(levels[0], levels[1]);
}

// The last stage of two rows, whose sum and difference it leaves in v[0] and v[1].
INLINE void end_two_rows(Tile *v, const Stages *stages, const Area area, int tile, local halves *desk) {
  const Tile first = multiply_add(stages[0].third, receive(area, tile), zeros(), desk);
  v[0] = multiply_add(stages[1].third, receive(area, tile + 1), first, desk);
  UNROLL for (int e = 0; e < 4; e++) {
    v[1].re[e] = fma2(TWO, first.re[e], neg2(v[0].re[e]));
    v[1].im[e] = fma2(TWO, first.im[e], neg2(v[0].im[e]));
  }
}

// The largest levels of a + b and a - b, or with `turned` of a + ib and a - ib.
INLINE halves largest_of_butterfly(const Tile a, const Tile b, const bool turned) {
  Tile sum, difference;
  UNROLL for (int e = 0; e < 4; e++) {
    const halves re = turned ? neg2(b.im[e]) : b.re[e], im = turned ? b.re[e] : b.im[e];
    sum.re[e] = add2(a.re[e], re);
    sum.im[e] = add2(a.im[e], im);
    difference.re[e] = sub2(a.re[e], re);
    difference.im[e] = sub2(a.im[e], im);
  }
  return max2(largest_levels(sum), largest_levels(difference));
}

// Ends a whole transform: the last stage of each row, then a transform across the rows.
INLINE halves end_transform(const Stages *stages, const Area area, int s, local halves *desk) {
#if ROWS == 1
  return largest_levels(multiply_add(stages[0].third, receive(area, s), zeros(), desk));
#else
  Tile v[ROWS];
  UNROLL for (int r = 0; r < ROWS; r += 2) end_two_rows(v + r, stages + r, area, s * ROWS + r, desk);
  if (ROWS == 2) return max2(largest_levels(v[0]), largest_levels(v[1]));
  return max2(largest_of_butterfly(v[0], v[ROWS - 2], false), largest_of_butterfly(v[1], v[ROWS - 1], true));
#endif
}
#endif
