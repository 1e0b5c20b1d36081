// Post-processing: what becomes of a convolved sample on its way out. model/Post.java has the same
// steps for the host.
//
// Build options:
//   POST_VALUE, POST_DERIVATIVE, POST_POWER, POST_MAGNITUDE or POST_USER   the step
//   REACH            the neighbours that it needs on each side: 0 or 1
//   DEGREE           scaling the samples by c scales its result by c to this power; 0 for a user's
//   COMPLEX_RESULT   its result has an imaginary part
#include "lib/numbers.cl"

#if COMPLEX_RESULT
typedef cplx result;
#define RESULT_OF(z) (z)
#else
typedef real result;
#define RESULT_OF(z) (z).x
#endif

INLINE real power(cplx y) { return RIDERS == 2 ? y.x * y.x : fma(y.x, y.x, y.y * y.y); }

// The result for output sample n, which is y. A real sample has no imaginary part. A user's function
// `post` stands before everything else in the program.
INLINE result process(cplx before, cplx y, cplx after, int filter, long n) {
#if defined(POST_VALUE)
  return RESULT_OF(y);
#elif defined(POST_DERIVATIVE)
  return RESULT_OF(after - before); // the divisor is in the gain
#elif defined(POST_POWER)
  return power(y);
#elif defined(POST_MAGNITUDE)
  return RIDERS == 2 ? fabs(y.x) : sqrt(power(y));
#elif defined(POST_USER) && REACH
  return post(before, y, after, filter, n);
#elif defined(POST_USER)
  return post(y, filter, n);
#endif
}
