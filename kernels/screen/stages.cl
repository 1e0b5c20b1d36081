// The inverse transform of a row of 4096 points, as three products with real 16 x 16 matrices.
//
// Write a frequency as f + k0 + 16 k1 + 256 k2, where the fraction f is the row's offset within a
// longer transform. Write a time as 2047.5 + 256 n0 + 16 n1 + n2, with digits from -7.5 to 7.5;
// the 2047.5 is a phase in the filters' spectra. Warp k0 turns k2 into n2, then k1 into n1. After
// an exchange, warp n1 turns k0 into n0.
//
// The roots for the digits n and -n are conjugates. So a matrix needs only eight rows of cosines
// and eight of sines, whose products C and S give C + iS and C - iS: half the work of a complex
// matrix. The twiddles that depend on f + k0 are in the matrices, which leaves one rotation.
#include "screen/order.cl"
#include "screen/tile.cl"

typedef struct {
  Matrix first, second, third;
} Stages;

// A rotation by three shears. Its angles are within 80 degrees, as k1 counts from its middle.
typedef struct {
  halves tangent[2], sine[2];
} Rotation;

INLINE float my_digit(void) { return my_lane() / 4 + 0.5f; }

INLINE float angle_of(float turns) { return 2 * M_PI_F * (turns - rint(turns)); }

#if TENSOR // good to 1e-6 there; other devices promise nothing
#define cos native_cos
#define sin native_sin
#endif

// Sets the columns that element j has, for two frequencies in turns for each step of the digit.
INLINE void set_columns(Matrix *matrix, const int j, float2 frequency, float2 scale) {
  const float low = angle_of(my_digit() * frequency.x), high = angle_of(my_digit() * frequency.y);
  matrix->at[2 * j] = halves_of(scale.x * cos(low), scale.y * cos(high));
  matrix->at[2 * j + 1] = halves_of(scale.x * sin(low), scale.y * sin(high));
}

// The digits of the frequencies at a position and the next.
INLINE float2 digits_at(int position) { return (float2)(0, 8) + reversed(position, 4); }

// Every stage keeps the energy, and the last multiplies by `gain`. An odd k2 or k1 changes the
// sign, since the later digits of the time are not whole numbers.
INLINE Stages stages_for(float fraction, float gain) {
  const float k0 = fraction + reversed(my_warp(), 4);
  const int q = my_lane() % 4;
  Stages stages;
  UNROLL for (int j = 0; j < 2; j++) {
    const float2 k2 = digits_at(4 * q + 2 * j), k = digits_at(8 * j + 2 * q);
    set_columns(&stages.first, j, (k0 + 16 * 7.5f + 256 * k2) / 4096, q < 2 ? 0.25f : -0.25f);
    set_columns(&stages.second, j, (k0 + 16 * k) / 256, j ? -0.25f : 0.25f);
    set_columns(&stages.third, j, (fraction + k) / 16, 0.25f * gain);
  }
  return stages;
}

INLINE Rotation my_rotation(void) {
  Rotation rotation;
  UNROLL for (int j = 0; j < 2; j++) {
    const float2 angle = 2 * M_PI_F / 256 * my_digit() * (digits_at(8 * j + my_lane() % 4 * 2) - 7.5f);
    const float2 sine = sin(angle), tangent = -sine / (1 + cos(angle));
    rotation.tangent[j] = halves_of(tangent.x, tangent.y);
    rotation.sine[j] = halves_of(sine.x, sine.y);
  }
  return rotation;
}

INLINE void rotate_part(halves *v, const Rotation by) {
  UNROLL for (int j = 0; j < 2; j++) {
    const halves sheared = fma2(by.tangent[j], v[2 * j + 1], v[2 * j]);
    v[2 * j + 1] = fma2(by.sine[j], sheared, v[2 * j + 1]);
    v[2 * j] = fma2(by.tangent[j], v[2 * j + 1], sheared);
  }
}

// From a product's rows C and S to the rows C + iS and C - iS.
INLINE Tile joined(const Tile v) {
  Tile y;
  UNROLL for (int j = 0; j < 2; j++) {
    y.re[2 * j] = sub2(v.re[2 * j], v.im[2 * j + 1]);
    y.im[2 * j] = add2(v.im[2 * j], v.re[2 * j + 1]);
    y.re[2 * j + 1] = add2(v.re[2 * j], v.im[2 * j + 1]);
    y.im[2 * j + 1] = sub2(v.im[2 * j], v.re[2 * j + 1]);
  }
  return y;
}

// Puts a product in the layout of a tile, which only renames registers.
INLINE Tile as_tile(const Tile v) {
  const Tile tile = {{v.re[0], v.re[2], v.re[1], v.re[3]}, {v.im[0], v.im[2], v.im[1], v.im[3]}};
  return tile;
}

INLINE Tile zeros(void) {
  const Tile zero = {{0, 0, 0, 0}, {0, 0, 0, 0}};
  return zero;
}

// The two stages before the exchange.
INLINE Tile begin_row(const Stages stages, const Rotation rotation, const Tile spectrum, local halves *desk) {
  Tile v = multiply_add(stages.first, spectrum, zeros(), desk);
  rotate_part(v.re, rotation);
  rotate_part(v.im, rotation);
  return joined(multiply_add(stages.second, as_tile(joined(v)), zeros(), desk));
}
