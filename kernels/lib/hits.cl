// Results that reach their filter's threshold into a list. The others are never stored.
#include "lib/post.cl"
#include "lib/window.cl"

typedef struct __attribute__((aligned(16))) {
  int filter, sample;
  real statistic;
} Hit;

// The list starts with this. A count above the capacity says that hits were left out.
typedef struct __attribute__((aligned(16))) {
  uint count, capacity;
} Head;

// A kernel's last parameters. The launch's first filter and sample have the given numbers.
#define OUTPUT global Head *head, global const real *restrict thresholds, int filter_0, int sample_0
#define ROW(filter) row_of(head, thresholds, filter_0 + (filter), sample_0)

typedef struct {
  global Head *head;
  real threshold;
  int filter, sample_0;
} Row;

INLINE Row row_of(global Head *head, global const real *thresholds, int filter, int sample_0) {
  const Row row = {head, thresholds[filter], filter, sample_0};
  return row;
}

INLINE void list_hits(const Row row, const Window window, result results[E][RIDERS], const int rider) {
  uint hits = 0;
  UNROLL for (int i = 0; i < E; i++) hits |= (uint)(results[i][rider] >= row.threshold) << i;
  hits &= window.keep[rider];
  if (!hits) return;
  const uint capacity = row.head->capacity;
  uint at = atomic_add(&row.head->count, popcount(hits));
  if (at > capacity) atomic_min(&row.head->count, capacity + 1); // so that it never wraps
  global Hit *list = (global Hit *)(row.head + 1);
  const int first = not_hoisted(row.sample_0 + window.n[rider]);
  UNROLL for (int i = 0; i < E; i++) {
    if (!(hits >> i & 1) || at >= capacity) continue;
    list[at].filter = row.filter;
    list[at].sample = first + (i << window.low);
    list[at++].statistic = results[i][rider];
  }
}

// Hits are rare, so one comparison usually settles all of a work-item's results.
INLINE void deliver(const Row row, const Window window, result results[E][RIDERS]) {
  real largest = results[0][0];
  UNROLL for (int i = 1; i < E * RIDERS; i++) largest = fmax(largest, results[i / RIDERS][i % RIDERS]);
  if (largest < row.threshold) return;
  list_hits(row, window, results, 0);
  if (PAIRED) list_hits(row, window, results, RIDERS - 1);
}
