// Post-processing: what becomes of a convolved sample on its way out.
//
// Build options:
//   POST_VALUE, POST_DERIVATIVE, POST_POWER or POST_MAGNITUDE   the step
//   REACH            the neighbours that it needs on each side
//   COMPLEX_RESULT   its result has an imaginary part
#include "lib/numbers.cl"

#if COMPLEX_RESULT
typedef cplx result;
#else
typedef real result;
#endif

#if PAIRED
typedef real convolved;
INLINE real power(real y) { return y * y; }
#else
typedef cplx convolved;
INLINE real power(cplx y) { return fma(y.x, y.x, y.y * y.y); }
#endif

// The result for sample n, from later = y[n + REACH] and earlier = y[n - REACH].
INLINE result post(convolved later, convolved earlier) {
#if defined(POST_VALUE)
  return later;
#elif defined(POST_DERIVATIVE)
  return later - earlier; // the divisor is in the gain
#elif defined(POST_POWER)
  return power(later);
#elif defined(POST_MAGNITUDE) && PAIRED
  return fabs(later);
#elif defined(POST_MAGNITUDE)
  return sqrt(power(later));
#endif
}
