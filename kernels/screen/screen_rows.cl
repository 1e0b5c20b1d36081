// Multiplies the spectra of segments and filters and transforms them back, in half precision.
// A transform that fits a work-group leaves only its maximum, as number filter * transforms + transform.
// The rows of a longer one go to that block of a plane, for screen_columns.cl.
//
// Build options:
//   SEGMENTS   segments that a work-group keeps in registers; they share each load of a filter
#include "lib/deal.cl"
#include "screen/maxima.cl"
#include "screen/stages.cl"

#define HELD (WHOLE ? ROWS : 1) // rows of each segment in a work-group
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

// The plane has a word for each complex number, in an order that is the same in every row.
INLINE void store_tile(global uint4 *cell, const Tile v) {
  UNROLL for (int e = 0; e < 4; e += 2) {
    const uint2 re = (uint2)(v.re[e], v.re[e + 1]), im = (uint2)(v.im[e], v.im[e + 1]);
    cell[16 * e] = (uint4)((re & 0xffff) | im << 16, re >> 16 | (im & 0xffff0000));
  }
}

// The last stage of a whole transform. With two rows, its halves are their sum and difference.
INLINE halves end_transform(const Stages *stages, const Area area, int s, local halves *desk) {
  Tile v = multiply_add(stages[0].third, receive(area, s * HELD), zeros(), desk);
  if (HELD == 1) return largest_levels(v);
  const Tile sum = multiply_add(stages[HELD - 1].third, receive(area, s * HELD + 1), v, desk);
  UNROLL for (int e = 0; e < 4; e++) {
    v.re[e] = fma2(TWO, v.re[e], neg2(sum.re[e]));
    v.im[e] = fma2(TWO, v.im[e], neg2(sum.im[e]));
  }
  return max2(largest_levels(sum), largest_levels(v));
}

kernel void screen_rows(global const uint4 *restrict segments, int first_transform, int transforms,
                        global const uint4 *restrict spectra, int first_filter, int filters,
                        global uint *restrict out) {
  // Filters take turns between two areas, so that each needs a single barrier.
  local uint4 cells[2 * AREA_CELLS];
  local uint maxima[2][SEGMENTS];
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
    EACH_TILE x[s][r] = factor_of(load_tile(segments + cell_of(first_transform + min(first + s, transforms - 1), row + r)));
    UNROLL for (int r = 0; r < HELD; r++) {
      h[r] = load_tile(next + r * 1024);
      stages[r] = stages_for((float)reversed(row + r, LOG_ROWS) / ROWS, rsqrt((float)ROWS));
    }

    for (int filter = hand.first; filter < hand.end; filter++, area ^= 1) {
      const Area mine = moved(areas, area * AREA_CELLS);
      const int pair = filter * transforms + first;
      EACH_TILE send(mine, s * HELD + r, begin_row(stages[r], rotation, times(x[s][r], h[r]), desk));
      if (filter + 1 < hand.end) next += ROWS * 1024;
      UNROLL for (int r = 0; r < HELD; r++) h[r] = load_tile(next + r * 1024);
      barrier(CLK_LOCAL_MEM_FENCE);
#if WHOLE
      if (item < SEGMENTS) {
        if (waiting >= 0) out[waiting] = maxima[area ^ 1][item];
        maxima[area ^ 1][item] = 0;
      }
      waiting = collects ? pair + item : -1;
      halves levels[SEGMENTS];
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
