// The last pass of a split transform: from the plane to the unaliased samples.
#include "lib/columns.cl"
#include "lib/output.cl"

// The samples `distance` before those of a column. The first few have none. This pass waits for
// memory, so doing a neighbour's column again is cheaper than an exchange.
INLINE void transform_earlier(cplx *v, global const cplx *block, global const cplx *roots, int column, int low,
                              int distance) {
  const int neighbour = (column - distance) & ((1 << low) - 1);
  load_column(v, block + neighbour, low);
  transform_column(v, roots, neighbour, low, false);
  for (int ahead = neighbour + distance - column; ahead > 0; ahead -= 1 << low) {
    UNROLL for (int i = E - 1; i > 0; i--) v[i] = v[i - 1];
  }
}

kernel void split_last(global const cplx *restrict plane, global const cplx *restrict roots, int low, OUTPUT,
                       SPAN) {
  const int column = my_column(low), transform = my_block(low) / span.filters;
  global const cplx *block = plane + top_of(my_block(low), 0, low);
  cplx v[E], middle[E], earlier[E];
  load_column(v, block + column, low);
  transform_column(v, roots, column, low, false);
  if (REACH) transform_earlier(earlier, block, roots, column, low, 2 * DECIMATION);
  if (REACH && NEEDS_MIDDLE) transform_earlier(middle, block, roots, column, low, DECIMATION);
  emit(span, ROW(my_block(low) % span.filters, own_filters(span, transform)),
       crop_at(span, peaks, transform, column, low), REACH ? earlier : v, REACH && NEEDS_MIDDLE ? middle : v, v);
}
