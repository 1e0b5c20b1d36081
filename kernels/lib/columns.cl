// A transform too long for local memory is split. Its upper stages are passes over device memory,
// in which a work-item holds one column: E values, 2^low apart. What remains are short rows.
#include "lib/butterflies.cl"

INLINE void load_column(cplx *v, global const cplx *top, int low) {
  UNROLL for (int i = 0; i < E; i++) v[i] = top[i << low];
}

INLINE void store_column(global cplx *top, int low, const cplx *v) {
  UNROLL for (int i = 0; i < E; i++) top[i << low] = v[i];
}

INLINE void transform_column(cplx *v, global const cplx *roots, int column, int low, const bool forward) {
  cplx twiddles[E / 2];
  load_pass_twiddles(twiddles, roots, column, low);
  run_pass(v, twiddles, false, 0, forward);
}

// Work-item number block * 2^low + column takes a column of a block of E * 2^low values.
INLINE int my_column(int low) { return get_global_id(0) & ((1 << low) - 1); }

INLINE int my_block(int low) { return get_global_id(0) >> low; }

INLINE size_t top_of(int block, int column, int low) {
  return ((size_t)block * E << low) + column;
}
