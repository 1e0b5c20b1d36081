// Lists the sums of harmonics of stored results that reach their thresholds; device/Sums.java
// defines them. With one harmonic it lists the results themselves.
//
// Work-group (x, y) has row x and the y-th run of GROUP * ITEMS samples. Neighbouring work-groups
// thus take neighbouring rows, whose lower harmonics are the same and come from the cache.
//
// To thin dense hits, a first launch `measures`: it notes the largest hit in each cell of a few
// samples. The second then leaves out each hit that has a larger one in a near cell on both sides.
//
// Build options:
//   GROUP, ITEMS     work-items in a work-group, and samples or cells for each
//   SUMS, PIECES     how many sums there are, and how many different terms
// Macros that stand before this file:
//   EACH_PIECE(DO)   DO(i, k, h) for each term i, which is at the fraction k / h
//   EACH_SUM(DO)     DO(j, expression) for each sum j, in terms of the array `terms`
#include "lib/hit_list.cl"

// Unrolling many terms would only make the build slow.
#if PIECES <= 32
#define UNROLL_IF_FEW UNROLL
#else
#define UNROLL_IF_FEW _Pragma("unroll 1")
#endif

// Where a term is stored. Sample n of the launch takes number (2 k n + rest) / (2 h) of a row.
typedef struct {
  long offset;
  int pitch;
  uint rest;
} Piece;

typedef struct {
  int channels, rows, count; // of the launch
  int first_row;
  int filters, shifts; // of a channel's stored rows
  int filter_step;     // between the thresholds of two channels
  int cell, cells;     // samples in a cell, and cells in a row
  int span;            // the most cells that a hit and its two larger ones may span; 0 keeps all hits
  int across_rows;     // all rows of a channel share their cells
} Shape;

// What a work-group knows of its row.
typedef struct {
  global const real *terms[PIECES];
  uint rests[PIECES];
  real thresholds[SUMS];
} Source;

INLINE void add_up(real *totals, const Source *source, uint n) {
  real terms[PIECES];
#define LOAD(i, k, h) terms[i] = source->terms[i][h == 1 ? n : (2 * k * n + source->rests[i]) / (2 * h)];
  EACH_PIECE(LOAD)
#define ADD(j, expression) totals[j] = expression;
  EACH_SUM(ADD)
}

// A larger key means a larger number. Both zeros have one key, and no hit has the key 0.
INLINE uint key_of(real x) {
#if DOUBLE
  const uint bits = as_ulong(x) >> 32;
#else
  const uint bits = as_uint(x);
#endif
  return bits >> 31 ? 0 - bits : bits | 1u << 31;
}

INLINE void measure(const Source *source, const Shape shape, int cell, global uint *keys, long sum_pitch) {
  uint largest[SUMS] = {0};
  for (int n = cell * shape.cell; n < min(shape.count, (cell + 1) * shape.cell); n++) {
    real totals[SUMS];
    add_up(totals, source, n);
    UNROLL for (int j = 0; j < SUMS; j++) {
      if (totals[j] >= source->thresholds[j]) largest[j] = max(largest[j], key_of(totals[j]));
    }
  }
  UNROLL for (int j = 0; j < SUMS; j++) {
    if (shape.across_rows) {
      atomic_max(keys + j * sum_pitch + cell, largest[j]);
    } else {
      keys[j * sum_pitch + cell] = largest[j];
    }
  }
}

INLINE bool covered(global const uint *keys, const Shape shape, int n, uint key) {
  if (!shape.span) return false;
  const int own = n / shape.cell;
  int left = own - 1, right = own + 1;
  while (left >= 0 && right < shape.cells && right - left < shape.span) {
    const bool on_left = keys[left] > key, on_right = keys[right] > key;
    if (on_left && on_right) return true;
    left -= !on_left;
    right += !on_right;
  }
  return false;
}

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))
void sums(global const real *restrict stored, global const Piece *restrict pieces, const Shape shape, int measures,
          global uint *keys, global Head *head, global const real *restrict thresholds) {
  const uint row = get_group_id(0), channel = row / shape.rows, own = row - channel * shape.rows;
  const int filter = (shape.first_row + own) / shape.shifts, shift = shape.first_row + own - filter * shape.shifts;
  const int centre = (shape.filters - 1) / 2, first = get_group_id(1) * GROUP * ITEMS + get_local_id(0);
  const int middle_row = (channel * shape.filters + centre) * shape.shifts + shift;
  Source source;
  // The drift is made positive by a multiple of h, so that the division rounds down.
#define FIND(i, k, h) \
  source.terms[i] = stored + pieces[i].offset + (long)pieces[i].pitch * (middle_row + shape.shifts * \
      (h == 1 ? filter - centre : (int)((2u * k * (filter + (h - 1) * centre) + h) / (2 * h)) - k * centre)); \
  source.rests[i] = pieces[i].rest;
  EACH_PIECE(FIND)
  const int per_sum = (shape.channels - 1) * shape.filter_step + shape.rows;
  UNROLL for (int j = 0; j < SUMS; j++) source.thresholds[j] = thresholds[j * per_sum + channel * shape.filter_step + own];
  const long sum_pitch = (long)shape.channels * (shape.across_rows ? 1 : shape.rows) * shape.cells;
  keys += shape.span ? (long)(shape.across_rows ? channel : row) * shape.cells : 0;

  if (measures) {
    for (int cell = first; cell < min(shape.cells, first + GROUP * ITEMS); cell += GROUP) {
      measure(&source, shape, cell, keys, sum_pitch);
    }
    return;
  }

  // Hits are rare, so this loop has no branch, and all its loads can be in flight at once.
  uint marked = 0;
  real totals[SUMS];
  UNROLL_IF_FEW for (int i = 0; i < ITEMS; i++) {
    add_up(totals, &source, min(first + i * GROUP, shape.count - 1));
    UNROLL for (int j = 0; j < SUMS; j++) marked |= (uint)(totals[j] >= source.thresholds[j]) << i;
  }
  for (int n = first; marked && n < shape.count; marked >>= 1, n += GROUP) {
    if (!(marked & 1)) continue;
    add_up(totals, &source, n);
    UNROLL for (int j = 0; j < SUMS; j++) {
      if (totals[j] >= source.thresholds[j] && !covered(keys + j * sum_pitch, shape, n, key_of(totals[j]))) {
        const uint at = reserve_hits(head, 1);
        const Hit hit = {totals[j], 0, 0, j * shape.channels * shape.rows + row, n, 0};
        if (at < head->capacity) hits_of(head)[at] = hit;
      }
    }
  }
}
