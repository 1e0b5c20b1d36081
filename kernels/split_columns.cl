// A pass of a split transform, in place.
//
// Build options:
//   FORWARD   towards the spectrum
#include "lib/columns.cl"

kernel void split_columns(global cplx *restrict buffer, long offset,
                          global const cplx *restrict roots, int low) {
  global cplx *top = buffer + offset + top_of(my_block(low), my_column(low), low);
  cplx v[E];
  load_column(v, top, low);
  transform_column(v, roots, my_column(low), low, FORWARD);
  store_column(top, low, v);
}
