// The `shared` method where the decimation has the factor FOLD, a power of two.
//
// The kept samples need only the sums of FOLD bins each, and in bit-reversed order those bins are
// neighbours in one work-item. So the product of a segment and a filter folds into one position in
// FOLD, and one inverse transform has seats for FOLD products: position p belongs to seat p % FOLD.
// Its first stages are the sums, and in the others every seat takes the twiddles of seat 0.
//
// Such a sum of products is one sample of a circular convolution of FOLD values. So neither the
// segment nor the filter goes through its last LOG_FOLD stages, and value i of the one meets value
// -i of the other.
//
// Build options:
//   LOG_FOLD   1 to LOG_E
//   PREFETCH   if not 0, the next segments are loaded while the present ones are transformed
#include "lib/deal.cl"
#include "lib/emit_lanes.cl"
#include "lib/load_lanes.cl"
#include "lib/spectrum.cl"

#define FOLD (1 << LOG_FOLD)
#define AHEAD (PREFETCH && !SHIFTED) // turning the output back needs those registers

// `seats` is indexed by a variable, so it lies in memory and leaves the registers to the segments.
INLINE void fold_into_seat(value *seats, const value *x, global const cplx_pair *filter, int seat) {
  cplx h[E];
  load_filter(h, filter, 0, E);
  UNROLL for (int first = 0; first < E; first += FOLD) {
    // Two sums, since a single chain of FMAs would wait for itself.
    value sums[2] = {multiply(x[first], h[first]), multiply(x[first + 1], h[first + FOLD - 1])};
    UNROLL for (int i = first + 2; i < first + FOLD; i++) {
      const part re = h[2 * first + FOLD - i].x, im = h[2 * first + FOLD - i].y;
      sums[i % 2] = value_of(fma(x[i].x, re, fma(NEGATED(x[i].y), im, sums[i % 2].x)),
                             fma(x[i].x, im, fma(x[i].y, re, sums[i % 2].y)));
    }
    seats[first + seat] = value_of(sums[0].x + sums[1].x, sums[0].y + sums[1].y);
  }
}

// Afterwards back->item is `column`, and v[i] is at position column + T * i.
INLINE void folded_inverse(Fft *back, value *v, global const cplx *roots, int column) {
  UNROLL for (int slot = 1; slot < E / 2; slot++) {
    const int first = (1 << stage_of(slot)) / 2;
    back->twiddles[0][slot] = back->twiddles[0][first + ((slot - first) & -FOLD)];
  }
  UNROLL for (int pass = 1; pass < PASSES; pass++) {
    const int item = pass < PASSES - 1 ? back->item : column;
    load_pass_twiddles(back->twiddles[pass], roots, not_hoisted(item & -FOLD), low_bit(pass));
  }
  UNROLL for (int i = 0; i < E; i++) {
    if (FOLD < E && !(i & FOLD)) sum_and_difference(v + i, v + (i + FOLD) % E);
  }
  begin_inverse(back, v, LOG_FOLD + 1);
  synchronise(T);
  back->item = column;
  end_inverse(back, v, false);
}

FFT_KERNEL shared_folded(INPUT, global const cplx *restrict roots, global const cplx_pair *restrict spectra,
                         OUTPUT, SPAN) {
  local value cells[CELLS];
  Fft fft;
  start_fft(&fft, cells, roots);
  // In the last pass, neighbouring work-items take one seat, so that they store neighbouring samples.
  const int my_seat = fft.item / (T / FOLD), position = fft.item % (T / FOLD) * FOLD;
  Hand hand = first_hand(BUNDLES(span), span.filters);
  bool transformed = false;
  value x[E], coming[E], seats[E], v[E];
  UNROLL for (int i = 0; i < E; i++) seats[i] = value_of(0, 0);
  if (AHEAD) load_lanes(coming, signal, span, peaks, bundle_of(hand, fft.slot), fft.item);
  while (hand.end) {
    int my_bundle = BUNDLES(span), my_filter = 0; // a seat that stays empty lies past the end
    for (int seat = 0; seat < FOLD && hand.end; seat++) {
      const int bundle = bundle_of(hand, fft.slot);
      if (!transformed) {
        const Hand loaded = AHEAD ? next_hand(hand, span.filters) : hand;
        UNROLL for (int i = 0; i < E * AHEAD; i++) x[i] = coming[i];
        if (loaded.end) load_lanes(AHEAD ? coming : x, signal, span, peaks, bundle_of(loaded, fft.slot), fft.item);
        amplify(x, gain);
        forward_fft(&fft, x);
      }
      const int filter = span.first_filter + OWN_FILTERS(span, bundle) + hand.first;
      fold_into_seat(seats, x, SPECTRUM_AT(spectra, filter, fft.item), seat);
      if (seat == my_seat) my_bundle = bundle, my_filter = hand.first;
      transformed = ++hand.first < hand.end;
      if (!transformed) hand = next_hand(hand, span.filters);
    }
    UNROLL for (int i = 0; i < E; i++) v[i] = seats[i];
    Fft back = fft;
    folded_inverse(&back, v, roots, position + my_seat);
    fft.area = back.area;
    Crop crops[LANES];
    find_crops(crops, span, peaks, my_bundle, position);
    emit_lanes(&back, span, ROW(my_filter, OWN_FILTERS(span, my_bundle)), crops, v);
  }
}
