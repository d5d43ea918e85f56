/* What the generated functions use. It is both C and C++. */
#ifdef GLOBAL_REGISTER
register unsigned long held __asm__(GLOBAL_REGISTER);
#else
unsigned long held;
#endif

#include <stdarg.h>
#include <string.h>

typedef signed char i8;
typedef unsigned char u8;
typedef short i16;
typedef unsigned short u16;
typedef int i32;
typedef unsigned u32;
typedef long long i64;
typedef unsigned long long u64;
#ifdef __SIZEOF_INT128__
typedef __int128 i128;
typedef unsigned __int128 u128;
#endif

#define KEEP __attribute__((noipa))

struct memory {
  union {
    u64 u64s[8];
    i64 i64s[8];
    u32 u32s[8];
    i32 i32s[8];
    u16 u16s[8];
    i16 i16s[8];
    u8 u8s[8];
    i8 i8s[8];
  };
  union {
    struct {
      u32 a : 1, b : 7, c : 11;
      i32 d : 5, e : 8;
      u32 f : 16, g : 16;
      u64 h : 9, i : 37;
      i64 j : 18;
    } bits;
    u64 bit_words[2];
  };
  double doubles[4];
};

__thread i32 per_thread;
u32 table[256];
struct {
  u64 u64s[20];
  u32 u32s[20];
  u16 u16s[20];
  u8 u8s[40];
} globals;

static inline u32 rotate32(u32 x, unsigned n) { return x << n | x >> (-n & 31); }
static inline u64 rotate64(u64 x, unsigned n) { return x << n | x >> (-n & 63); }

/* A caller of take_T must extend the argument, and one of give_T relies on an extended result. */
#define FOR_TYPE(T)                                                                                \
  typedef T any_##T __attribute__((may_alias));                                                    \
  typedef T unaligned_##T __attribute__((may_alias, aligned(1)));                                  \
  typedef T vector_##T __attribute__((vector_size(16)));                                           \
  typedef T any_vector_##T __attribute__((vector_size(16), may_alias, aligned(8)));                \
  KEEP u64 take_##T(T x) { return (u64)x * 0x10001; }                                              \
  KEEP T give_##T(u64 x) { return (T)(x ^ x >> 29); }
FOR_TYPE(i8);
FOR_TYPE(u8);
FOR_TYPE(i16);
FOR_TYPE(u16);
FOR_TYPE(i32);
FOR_TYPE(u32);
FOR_TYPE(i64);
FOR_TYPE(u64);

KEEP static void stir(struct memory *m) { m->u64s[0] += m->u64s[7] + held++; }

KEEP static void put_bytes(u8 *bytes, u32 value) { memcpy(bytes, &value, sizeof value); }
KEEP static u32 get_bytes(const u8 *bytes) { return bytes[0] ^ bytes[1] << 8 ^ bytes[3] << 16; }

struct pair {
  i32 low;
  u16 high;
};

KEEP static struct pair give_pair(u64 x, u64 y) { return (struct pair){(i32)x, (u16)y}; }
KEEP static u64 take_pair(struct pair pair) { return (u64)pair.low * 3 + pair.high; }

/* Each letter of `kinds` stands for an argument: q for one of 64 bits, i for any other. */
KEEP static u64 take_any(const char *kinds, ...) {
  va_list arguments;
  u64 total = 0;
  va_start(arguments, kinds);
  for (; *kinds; kinds++)
    total = total * 5 + (*kinds == 'q' ? va_arg(arguments, u64) : va_arg(arguments, u32));
  va_end(arguments);
  return total;
}

KEEP static double give_double(double x) { return x + 1; }

static inline u64 bits_of_double(double x) {
  u64 bits = 0;
  memcpy(&bits, &x, sizeof x);
  return bits;
}

static inline u32 bits_of_float(float x) {
  u32 bits = 0;
  memcpy(&bits, &x, sizeof x);
  return bits;
}

/* Unwinding is slow under qemu, so the driver allows each function only a few throws. */
static unsigned throws_left;

struct guard {
  struct memory *m;
  u64 value;
#ifdef __cplusplus
  ~guard() { m->u64s[5] += value; }
#endif
};

#ifdef __cplusplus
static inline bool throws() { return throws_left && throws_left--; }

KEEP static u64 give_or_throw(u64 x) {
  if (x % 3 == 1 && throws())
    throw u32(x >> 1);
  return x ^ x >> 29;
}
#else
static inline void clean(struct guard *guard) { guard->m->u64s[5] += guard->value; }
#define CLEANED __attribute__((cleanup(clean)))
#endif
