// Real and complex numbers in either precision.
//
// Build options:
//   DOUBLE              double precision
//   LANES               1, or the width of the vectors that a CPU computes with (lanes.cl)
//   SUBTRACT_TO_NEGATE  set for Intel's CPU runtime; see NEGATED

#define PASTE(a, b) a##b
#define VECTOR(type, width) PASTE(type, width)

#if DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define REAL double
#define CONSTANT(digits) digits
#else
#define REAL float
#define CONSTANT(digits) digits##f
#endif
typedef REAL real;
typedef VECTOR(REAL, 2) cplx;
typedef VECTOR(REAL, 4) cplx_pair;

// What a transform works on: a complex number in each lane.
#if LANES > 1
typedef VECTOR(REAL, LANES) part;
typedef struct {
  part x, y;
} value;
typedef struct {
  value xy, zw;
} value_pair;
#else
typedef real part;
typedef cplx value;
typedef cplx_pair value_pair;
#endif

#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("unroll") // every index into a private array must fold to a constant

// Stands for every unary minus on a floating-point variable. If a negated number is kept across a
// barrier, Intel's CPU runtime gives all work-items the last one's value. It compiles a subtraction
// rightly, but that is an instruction, where a negation is free within an FMA.
#if SUBTRACT_TO_NEGATE
#define NEGATED(x) (0 - (x))
#else
#define NEGATED(x) (-(x))
#endif

// A loop of up to six turns, written out: compilers give up on UNROLL where the body is large.
#define TURN(i, n, count, body) if (n < (count)) { const int i = n; body }
#define REPEAT(i, count, body) \
  TURN(i, 0, count, body) TURN(i, 1, count, body) TURN(i, 2, count, body) \
  TURN(i, 3, count, body) TURN(i, 4, count, body) TURN(i, 5, count, body)

// Keeps AMD's compiler from holding what it derives from a variable in registers throughout a loop.
#ifdef __AMDGCN__
#define FORGET(variable) __asm__ volatile("" : "+v"(variable))
#else
#define FORGET(variable)
#endif

// Keeps what is computed from a number inside a rare branch, rather than in registers all the time.
INLINE int not_hoisted(int number) {
#if NVIDIA
  asm volatile("" : "+r"(number));
#endif
  FORGET(number);
  return number;
}

INLINE value value_of(part x, part y) {
  value a;
  a.x = x;
  a.y = y;
  return a;
}

// A value whose parts have just been computed. AMD's compiler would compute the two as a pair, and
// for that keep swapped and negated copies of the twiddles, which leave a SIMD room for only one wave.
INLINE value computed(part x, part y) {
#ifdef __AMDGCN__
  __asm__("" : "+v"(x));
  __asm__("" : "+v"(y));
#endif
  return value_of(x, y);
}

INLINE value multiply(value a, cplx b) {
  return computed(fma(a.x, (part)(b.x), NEGATED(a.y) * b.y), fma(a.x, (part)(b.y), a.y * b.x));
}

INLINE cplx conjugate(cplx a) { return (cplx)(a.x, NEGATED(a.y)); }

INLINE value times_i(value a) { return value_of(NEGATED(a.y), a.x); }

INLINE value over_i(value a) { return value_of(a.y, NEGATED(a.x)); }
