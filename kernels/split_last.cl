// The last pass of a split transform: from the plane to the unaliased samples.
#include "lib/columns.cl"
#include "lib/output.cl"

kernel void split_last(global const cplx *restrict plane, const Span span,
                       global const cplx *restrict roots, int low, OUTPUT) {
  const int column = my_column(low), block = my_block(low);
  cplx v[E], earlier[E];
  load_column(v, plane + top_of(block, column, low), low);
  transform_column(v, roots, column, low, false);

  if (REACH) {
    // This pass waits for memory, so doing a neighbour's column again is cheaper than an exchange.
    const int neighbour = (column - 2 * REACH) & ((1 << low) - 1);
    load_column(earlier, plane + top_of(block, neighbour, low), low);
    transform_column(earlier, roots, neighbour, low, false);
    UNROLL for (int i = E - 1; i > 0; i--) earlier[i] = neighbour > column ? earlier[i - 1] : earlier[i];
  }
  emit(ROW(block % span.filters), window_at(span, block / span.filters, column, low), v,
       REACH ? earlier : v);
}
