// The way out of every method: turn back, post-process, then store or detect the samples that count.
//
// Build options:
//   DETECT       list the hits instead of storing the plane
//   WITH_VALUE   a hit carries its convolved sample
//   SHIFTED      the filters carry shifts, and the phase of the output matters
#include "lib/post.cl"
#include "lib/shift.cl"
#include "lib/crop.cl"

// Whether a step that has neighbours needs the sample between them too.
#define NEEDS_MIDDLE (DEGREE == 0 || WITH_VALUE)

// A work-item's samples and their results. With SCALED, `exponent` is the power of two that the
// samples lack; the results lack DEGREE times that.
typedef struct {
  result results[E][RIDERS];
  cplx samples[E][RIDERS];
  int exponent[RIDERS];
} Finished;

#if DETECT
#include "lib/hits.cl"
#else
#include "lib/store.cl"
#endif

typedef struct {
  Filter filter;
  Destination destination;
} Row;

// Filter f of the launch, for a channel whose filters begin at `own` (span.cl).
#define FILTER(f, own) filters[span.first_filter + (own) + (f)]
#define ROW(f, own) row_of(FILTER(f, own), DESTINATION(f, own))

INLINE Row row_of(const Filter filter, const Destination destination) {
  const Row row = {filter, destination};
  return row;
}

// One rider's sample out of a transform's value, as the step must see it.
INLINE cplx sample_in(cplx v, const int rider, cplx turn, int exponent) {
  const cplx y = RIDERS == 2 ? (cplx)(rider ? v.y : v.x, 0) : SHIFTED ? turned(v, turn) : v;
#if SCALED && DEGREE == 0
  return scaled_pair(y, exponent);
#else
  return y;
#endif
}

// Without REACH, the three arrays are the same.
INLINE void emit(const Span span, const Row row, const Crop crop, const cplx *before, const cplx *y,
                 const cplx *after) {
  Finished finished;
  // The first value may lie before the start of the output, and phase_at takes no negative number.
  const ulong first = phase_at(row.filter, span.time + crop.n[0] + span.overlap) - phase_at(row.filter, span.overlap);
  cplx turns[E];
  if (SHIFTED) find_turns(turns, first, phase_at(row.filter, 1 << crop.low));
  const cplx reach = SHIFTED && REACH ? turn_of(phase_at(row.filter, DECIMATION)) : (cplx)(1, 0);
  UNROLL for (int rider = 0; rider < RIDERS; rider++) {
    const int exponent = SCALED ? crop.exponent[rider] + row.filter.exponent : 0;
    finished.exponent[rider] = DEGREE ? exponent : 0;
    UNROLL for (int i = 0; i < E; i++) {
      const cplx turn = SHIFTED ? turns[i] : reach;
      finished.samples[i][rider] = sample_in(y[i], rider, turn, exponent);
      // A user's function may be costly, or may index a table, so it sees only samples that count.
      finished.results[i][rider] =
          DEGREE == 0 && !(crop.keep[rider] >> i & 1)
              ? (result)(0)
              : process(sample_in(before[i], rider, turned(turn, reach), exponent), finished.samples[i][rider],
                        sample_in(after[i], rider, turned(turn, conjugate(reach)), exponent), row.filter.number,
                        span.origin + first_kept(crop.n[rider]) + kept_before(i, crop.low));
    }
  }
  deliver(row.destination, crop, &finished);
}
