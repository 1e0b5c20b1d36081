// The product of a segment's spectrum, which stays in registers, with each filter's.
#include "screen/maxima.cl"
#include "screen/tile.cl"

#if ROWS != 4
// A segment's tile, in the form that makes a complex product three operations.
typedef struct {
  halves re[4], sum[4], difference[4];
} Factor;

INLINE Factor factor_of(const Tile x) {
  Factor factor;
  UNROLL for (int e = 0; e < 4; e++) {
    factor.re[e] = x.re[e];
    factor.sum[e] = not_hoisted(add2(x.re[e], x.im[e]));
    factor.difference[e] = not_hoisted(sub2(x.im[e], x.re[e]));
  }
  return factor;
}

INLINE Tile times(const Factor x, const Tile h) {
  Tile product;
  UNROLL for (int e = 0; e < 4; e++) {
    const halves shared = mul2(x.re[e], add2(h.re[e], h.im[e]));
    product.re[e] = fma2(neg2(h.im[e]), x.sum[e], shared);
    product.im[e] = fma2(h.re[e], x.difference[e], shared);
  }
  return product;
}
#else // a work-group holds all four rows, and needs the registers for their matrices
typedef Tile Factor;

INLINE Factor factor_of(const Tile x) { return x; }

INLINE Tile times(const Factor x, const Tile h) {
  Tile product;
  UNROLL for (int e = 0; e < 4; e++) {
    product.re[e] = fma2(neg2(h.im[e]), x.im[e], mul2(x.re[e], h.re[e]));
    product.im[e] = fma2(h.re[e], x.im[e], mul2(x.re[e], h.im[e]));
  }
  return product;
}
#endif
