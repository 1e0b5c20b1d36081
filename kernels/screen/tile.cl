// A tile is 16 x 16 complex numbers in half precision, spread over the 32 work-items of a warp.
//
// Work-item 4g + q holds, in element 2j + i, row 8j + g at the columns 8i + 2q and 8i + 2q + 1.
// That is the layout of two operands B of PTX's mma.m16n8k16. A real matrix is its operand A, and
// has row 8i + g at the columns 8j + 2q and 8j + 2q + 1 there.
#include "screen/halves.cl"

#define WARPS 16

typedef struct {
  halves re[4], im[4];
} Tile;

typedef struct __attribute__((aligned(16))) {
  halves at[4];
} Matrix;

// An exchange gives row t of warp w's tile to warp t, as its column w. In local memory, each
// receiver has 16-byte cells [re or im][i][w] with eight columns each, and a spare one that keeps
// a sender's rows in different banks.
#define RECEIVER_CELLS 65
#define TILE_CELLS (WARPS * RECEIVER_CELLS)

INLINE int my_lane(void) { return get_local_id(0) % 32; }

INLINE int my_warp(void) { return get_local_id(0) / 32; }

#if TENSOR
#define DESK_WORDS 1

INLINE void multiply_part(halves *d, const Matrix m, const halves *b, const halves *c) {
  UNROLL for (int j = 0; j < 4; j += 2) {
    asm("mma.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16 {%0, %1}, {%2, %3, %4, %5}, {%6, %7}, {%8, %9};"
        : "=r"(d[j]), "=r"(d[j + 1])
        : "r"(m.at[0]), "r"(m.at[1]), "r"(m.at[2]), "r"(m.at[3]), "r"(b[j]), "r"(b[j + 1]), "r"(c[j]), "r"(c[j + 1]));
  }
}

// The sum plus the matrix times the tile's transpose, laid out as a matrix is.
INLINE Tile multiply_add(const Matrix matrix, const Tile v, const Tile sum, local halves *desk) {
  Tile y;
  multiply_part(y.re, matrix, v.re, sum.re);
  multiply_part(y.im, matrix, v.im, sum.im);
  return y;
}

// Where a work-item sends to and receives from: each gives the address of one cell.
typedef struct {
  uint to, from;
} Area;

INLINE Area area_at(local uint4 *cells) {
  const int lane = my_lane(), base = (uint)(size_t)cells;
  const Area area = {not_hoisted(base + 16 * (lane % 16 * RECEIVER_CELLS + (lane & 16) + my_warp())),
                     not_hoisted(base + 16 * (my_warp() * RECEIVER_CELLS + lane))};
  return area;
}

INLINE Area moved(Area area, int cells) {
  area.to = not_hoisted(area.to + 16 * cells);
  area.from = not_hoisted(area.from + 16 * cells);
  return area;
}

INLINE void send_part(const Area area, int at, const halves *v) {
  asm volatile("stmatrix.sync.aligned.m8n8.x4.shared.b16 [%0], {%1, %2, %3, %4};" ::"r"(area.to + 16 * at),
               "r"(v[0]), "r"(v[1]), "r"(v[2]), "r"(v[3]) : "memory");
}

INLINE void receive_part(const Area area, int at, halves *v) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(v[0]), "=r"(v[1]), "=r"(v[2]), "=r"(v[3]) : "r"(area.from + 16 * at) : "memory");
}
#else
// Work-items show each other their operands on the desk: a matrix, then a tile's two parts.
#define DESK_WORDS (WARPS * 3 * 128)

static float16 row_on(local const halves *desk, int row) { return vload_half16(row, (local const half *)desk); }

static float dot16(float16 a, float16 b) {
  const float16 products = a * b;
  const float8 sums = products.lo + products.hi;
  return dot(sums.lo + sums.hi, (float4)(1));
}

static halves multiply_two(local const halves *desk, int row, int first, halves sum) {
  const float16 a = row_on(desk, row);
  return rounded(floats_of(sum) + (float2)(dot16(a, row_on(desk, first)), dot16(a, row_on(desk, first + 1))));
}

INLINE Tile multiply_add(const Matrix matrix, const Tile v, const Tile sum, local halves *desk) {
  const int g = my_lane() / 4, q = my_lane() % 4;
  desk += my_warp() * 3 * 128;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int e = 0; e < 4; e++) {
    desk[(e % 2 * 8 + g) * 8 + e / 2 * 4 + q] = matrix.at[e];
    desk[(16 + e / 2 * 8 + g) * 8 + e % 2 * 4 + q] = v.re[e];
    desk[(32 + e / 2 * 8 + g) * 8 + e % 2 * 4 + q] = v.im[e];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  Tile y;
  for (int e = 0; e < 4; e++) {
    y.re[e] = multiply_two(desk, e % 2 * 8 + g, 16 + e / 2 * 8 + 2 * q, sum.re[e]);
    y.im[e] = multiply_two(desk, e % 2 * 8 + g, 32 + e / 2 * 8 + 2 * q, sum.im[e]);
  }
  return y;
}

typedef local uint4 *Area;

INLINE Area area_at(local uint4 *cells) { return cells; }

INLINE Area moved(Area area, int cells) { return area + cells; }

INLINE void send_part(const Area area, int at, const halves *v) {
  for (int e = 0; e < 4; e++) {
    local uint4 *cell = area + at + (e % 2 * 8 + my_lane() / 4) * RECEIVER_CELLS + e / 2 * 16 + my_warp();
    ((local halves *)cell)[my_lane() % 4] = v[e];
  }
}

INLINE void receive_part(const Area area, int at, halves *v) {
  const int g = my_lane() / 4;
  for (int e = 0; e < 4; e++) {
    local const halves *two = (local const halves *)(area + at + my_warp() * RECEIVER_CELLS + 8 * e + my_lane() % 4 * 2);
    const ushort2 low = as_ushort2(two[g / 2]), high = as_ushort2(two[4 + g / 2]);
    v[e] = g % 2 ? upsample(high.y, low.y) : upsample(high.x, low.x);
  }
}
#endif

// Sends a product, which has the layout of a matrix, through the area's tile of this number.
INLINE void send(const Area area, int tile, const Tile v) {
  send_part(area, tile * TILE_CELLS, v.re);
  send_part(area, tile * TILE_CELLS + 32, v.im);
}

INLINE Tile receive(const Area area, int tile) {
  Tile v;
  receive_part(area, tile * TILE_CELLS, v.re);
  receive_part(area, tile * TILE_CELLS + 32, v.im);
  return v;
}
