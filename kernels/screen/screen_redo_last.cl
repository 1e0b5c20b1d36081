// As split_last.cl, for the blocks that screen_redo_rows.cl has filled.
#include "lib/columns.cl"
#include "lib/output.cl"

kernel void screen_redo_last(global const cplx *restrict buffer, long plane, SPAN, global const cplx *restrict roots, int low,
                      global const uint *restrict list, int first, OUTPUT) {
  const int column = my_column(low);
  const uint mark = list[first + my_block(low)];
  cplx v[E];
  load_column(v, buffer + plane + top_of(my_block(low), column, low), low);
  transform_column(v, roots, column, low, false);
  emit(span, ROW(mark % span.filters, 0), crop_at(span, peaks, mark / span.filters, column, low), v, v, v);
}
