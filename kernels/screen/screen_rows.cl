// Multiplies the spectra of segments and filters and transforms them back, in half precision.
// A transform that fits a work-group leaves only its maximum, as number filter * transforms + transform.
// The rows of a longer one go to that block of a plane, for screen_columns.cl.
//
// Build options:
//   SEGMENTS   segments that a work-group keeps in registers; they share each load of a filter
#include "lib/deal.cl"
#include "screen/product.cl"
#include "screen/whole.cl"

#define HELD (WHOLE ? ROWS : 1) // rows of each segment in a work-group
#define AHEAD (HELD < 2 ? 1 : 2) // rows of a filter that are loaded ahead of its turn
#define AREA_CELLS (SEGMENTS * HELD * TILE_CELLS)
#define EACH_TILE UNROLL for (int s = 0; s < SEGMENTS; s++) UNROLL for (int r = 0; r < HELD; r++)

// This work-item's first cell in a row of spectra (screen_spectra.cl), or of the plane.
INLINE size_t cell_of(int transform, int row) {
  return ((size_t)transform * ROWS + row) * 1024 + (my_warp() * 64 + my_lane());
}

INLINE Tile load_tile(global const uint4 *cell) {
  const uint4 upper = cell[0], lower = cell[32];
  const Tile tile = {{upper.x, upper.y, lower.x, lower.y}, {upper.z, upper.w, lower.z, lower.w}};
  return tile;
}

// The plane has a word for each complex number, in an order that is the same in every row.
INLINE void store_tile(global uint4 *cell, const Tile v) {
  UNROLL for (int e = 0; e < 4; e += 2) {
    const uint2 re = (uint2)(v.re[e], v.re[e + 1]), im = (uint2)(v.im[e], v.im[e + 1]);
    const uint4 words = (uint4)((re & 0xffff) | im << 16, re >> 16 | (im & 0xffff0000));
#if TENSOR // as a stream, which leaves the cache to the filters
    asm volatile("st.global.cs.v4.b32 [%0], {%1, %2, %3, %4};" ::"l"(cell + 16 * e), "r"(words.x), "r"(words.y),
                 "r"(words.z), "r"(words.w));
#else
    cell[16 * e] = words;
#endif
  }
}

INLINE Stages stages_of_row(int row) {
  return stages_for((float)reversed(row, LOG_ROWS) / ROWS, rsqrt((float)ROWS));
}

kernel void screen_rows(global const uint4 *restrict segments, int first_transform, int transforms,
                        global const uint4 *restrict spectra, int first_filter, int filters,
                        global uint *restrict out) {
  // Filters take turns between two areas, so that each needs a single barrier.
  local uint4 cells[2 * AREA_CELLS];
  local uint maxima[2][SEGMENTS];
#if HELD == 4 // the last matrices are the same in every warp, and wait here to free registers
  local Matrix thirds[HELD][32];
  if (my_warp() < HELD) thirds[my_warp()][my_lane()] = stages_of_row(my_warp()).third;
#endif
  local halves desk[DESK_WORDS];
  const int item = get_local_id(0), batches_in_row = (transforms + SEGMENTS - 1) / SEGMENTS;
  const Area areas = area_at(cells);
  const Rotation rotation = my_rotation();
  if (item < SEGMENTS) maxima[0][item] = maxima[1][item] = 0;
  int area = 0, waiting = -1; // the pair whose maximum this work-item stores after the next barrier

  for (Hand hand = first_hand(ROWS / HELD * batches_in_row * SEGMENTS, filters); hand.end;
       hand = next_hand(hand, filters)) {
    const int row = WHOLE ? 0 : hand.batch / batches_in_row, first = (hand.batch - row * batches_in_row) * SEGMENTS;
    const bool collects = item < min(SEGMENTS, transforms - first);
    global const uint4 *next = spectra + cell_of(first_filter + hand.first, row);
    Factor x[SEGMENTS][HELD];
    Tile h[HELD];
    Stages stages[HELD];
    EACH_TILE { // past the last transform, that one is repeated
      x[s][r] = factor_of(load_tile(segments + cell_of(first_transform + min(first + s, transforms - 1), row + r)));
    }
    UNROLL for (int r = 0; r < HELD; r++) {
      if (r < AHEAD) h[r] = load_tile(next + r * 1024);
      stages[r] = stages_of_row(row + r);
    }

    for (int filter = hand.first; filter < hand.end; filter++, area ^= 1) {
      const Area mine = moved(areas, area * AREA_CELLS);
      const int pair = filter * transforms + first;
      UNROLL for (int r = AHEAD; r < HELD; r++) h[r] = load_tile(next + r * 1024);
      EACH_TILE send(mine, s * HELD + r, begin_row(stages[r], rotation, times(x[s][r], h[r]), desk));
      if (filter + 1 < hand.end) next += ROWS * 1024;
      UNROLL for (int r = 0; r < AHEAD; r++) h[r] = load_tile(next + r * 1024);
      barrier(CLK_LOCAL_MEM_FENCE);
#if WHOLE
      if (item < SEGMENTS) {
        if (waiting >= 0) out[waiting] = maxima[area ^ 1][item];
        maxima[area ^ 1][item] = 0;
      }
      waiting = collects ? pair + item : -1;
      halves levels[SEGMENTS];
#if HELD == 4
      UNROLL for (int r = 0; r < HELD; r++) stages[r].third = thirds[r][my_lane()];
#endif
      UNROLL for (int s = 0; s < SEGMENTS; s++) levels[s] = end_transform(stages, mine, s, desk);
      RAISE(maxima[area], levels, SEGMENTS)
#else
      UNROLL for (int s = 0; s < SEGMENTS; s++) {
        const Tile v = joined(multiply_add(stages[0].third, receive(mine, s), zeros(), desk));
        if (first + s < transforms) store_tile((global uint4 *)out + cell_of(pair + s, row), v);
      }
#endif
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (waiting >= 0) out[waiting] = maxima[area ^ 1][item];
}
