// What stands before a user's kernel (ols sweep --kernel). docs/your-code.md describes these names,
// and it has no others, so that none can clash with the user's.
//
// Build options: DOUBLE, COMPLEX, CONV_LENGTH, those of lib/post.cl, and
//   POST_DIVISOR   the derivative's divisor
#if DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double real;
typedef double2 cplx;
#else
typedef float real;
typedef float2 cplx;
#endif

#if COMPLEX
typedef cplx sample;
#define POST_ARGUMENT(y) (y)
#else
typedef real sample;
#define POST_ARGUMENT(y) (cplx)(y, 0)
#endif

#if COMPLEX_RESULT
typedef cplx result;
#else
typedef real result;
#endif

// The result for output sample n, which is y. Its neighbours are used only if REACH is 1.
static inline result finish(sample before, sample y, sample after, int filter, long n) {
#if defined(POST_DERIVATIVE)
  return (after - before) * ((real)1 / POST_DIVISOR);
#elif defined(POST_USER) && REACH
  return post(POST_ARGUMENT(before), POST_ARGUMENT(y), POST_ARGUMENT(after), filter, n);
#elif defined(POST_USER)
  return post(POST_ARGUMENT(y), filter, n);
#else
  return y;
#endif
}
