// The first pass of a split transform: from the signal to its segments, one block each.
#include "lib/columns.cl"
#include "lib/input.cl"

kernel void split_first(INPUT, global const cplx *restrict roots, int low, global cplx *restrict scratch,
                        long segments, SPAN) {
  const int column = my_column(low), transform = my_block(low);
  cplx v[E];
  load_segment(v, signal, span, peaks, transform, column, low);
  amplify(v, gain);
  transform_column(v, roots, column, low, true);
  store_column(scratch + segments + top_of(transform, column, low), low, v);
}
