// The `shared` method for a transform of 2 N points, where local memory can only exchange N.
//
// The forward transform's first stage joins each sample with the one N later, and both are in one
// work-item. That leaves two transforms of N points, the halves, which go through local memory one
// after the other. On the way back the last stage joins them again.
//
// Build options:
//   STASHED   the segment's spectrum waits in local memory, since the registers cannot hold it too
#ifdef __AMDGCN__ // There a SIMD would lose its second wave to the registers for loading ahead.
#undef PREFETCH
#define PREFETCH 0
#endif
#include "lib/deal.cl"
#include "lib/input.cl"
#include "lib/output.cl"
#include "lib/spectrum.cl"

#if STASHED
#define SPECTRUM_SPACE local
#define SPECTRUM_STEP (T * SEGMENTS)
#else
#define SPECTRUM_SPACE private
#define SPECTRUM_STEP 1
#endif

// The joining stage's twiddle for value i, from that for value 0.
INLINE cplx joining_twiddle(cplx first, const int i) {
  const int k = i % (E / 2) * (32 / E);
  const cplx w = k ? multiply(first, (cplx)(cos64(k), cos64(16 - k))) : first;
  return i < E / 2 ? w : times_i(w);
}

INLINE void transform_half(Fft *fft, cplx *v, SPECTRUM_SPACE cplx_pair *spectrum) {
  forward_fft(fft, v);
  UNROLL for (int i = 0; i < E; i += 2) spectrum[i / 2 * SPECTRUM_STEP] = (cplx_pair)(v[i], v[i + 1]);
}

INLINE void filter_half(Fft *fft, cplx *v, SPECTRUM_SPACE const cplx_pair *spectrum, cplx *h,
                        global const cplx_pair *filter, global const cplx_pair *next) {
  cplx x[E];
  UNROLL for (int i = 0; i < E; i += 2) {
    const cplx_pair pair = spectrum[i / 2 * SPECTRUM_STEP];
    x[i] = pair.xy;
    x[i + 1] = pair.zw;
  }
  begin_filter(fft, v, x, h, filter, next);
  synchronise(T);
  end_inverse(fft, v, false);
}

FFT_KERNEL shared_halved(INPUT, global const cplx *restrict roots, global const cplx_pair *restrict spectra,
                         OUTPUT, SPAN) {
  local cplx cells[CELLS];
  SPECTRUM_SPACE cplx_pair halves[E * SPECTRUM_STEP];
  SPECTRUM_SPACE cplx_pair *even = halves + (STASHED ? get_local_id(0) : 0), *odd = even + E / 2 * SPECTRUM_STEP;
  Fft fft;
  start_fft(&fft, cells, roots);

  for (Hand hand = first_hand(span.transforms, span.filters); hand.end; hand = next_hand(hand, span.filters)) {
    const int transform = bundle_of(hand, fft.slot), own = own_filters(span, transform);
    global const cplx_pair *bank = SPECTRUM_AT(spectra, 2 * (size_t)(span.first_filter + own), fft.item);
    cplx a[E], b[E], h[E];
    load_segment(a, signal, span, peaks, transform, fft.item, LOG_T);
    load_segment(b, signal, span, peaks, transform, fft.item + N, LOG_T);
    amplify(a, gain);
    amplify(b, gain);
    const cplx twiddle = roots[N + not_hoisted(fft.item)];
    UNROLL for (int i = 0; i < E; i++) {
      sum_and_difference(a + i, b + i);
      b[i] = multiply(b[i], conjugate(joining_twiddle(twiddle, i)));
    }
    transform_half(&fft, a, even);
    transform_half(&fft, b, odd);
    load_filter(h, SPECTRUM_AT(bank, 2 * hand.first, 0), 0, PREFETCH);

    for (int filter = hand.first; filter < hand.end; filter++) {
      global const cplx_pair *first = SPECTRUM_AT(bank, 2 * filter, 0), *second = SPECTRUM_AT(first, 1, 0);
      // Loading the twiddle again keeps its multiples out of the registers between their uses.
      const cplx again = roots[N + not_hoisted(fft.item)];
      filter_half(&fft, a, even, h, first, second);
      filter_half(&fft, b, odd, h, second, SPECTRUM_AT(first, filter + 1 < hand.end ? 2 : 0, 0));
      UNROLL for (int i = 0; i < E; i++) butterfly(a + i, b + i, joining_twiddle(again, i));
      const Row row = ROW(filter, own);
      if (span.overlap < N) emit(span, row, crop_at(span, peaks, transform, fft.item, LOG_T), a, a, a);
      emit(span, row, crop_at(span, peaks, transform, fft.item + N, LOG_T), b, b, b);
    }
  }
}
