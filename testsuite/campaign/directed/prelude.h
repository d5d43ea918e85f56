/* What the generated functions use, and the driver that prints a hash of each one's results. */
typedef signed char i8;
typedef unsigned char u8;
typedef short i16;
typedef unsigned short u16;
typedef int i32;
typedef unsigned u32;
typedef long long i64;
typedef unsigned long long u64;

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

struct subject {
  const char *name;
  void (*function)(void);
  u64 (*call)(void (*)(void), struct memory *, u64, u64, u64);
  u64 landmarks[2];
};

u32 table[256];

static inline u32 rotate32(u32 x, unsigned n) { return x << n | x >> (-n & 31); }
static inline u64 rotate64(u64 x, unsigned n) { return x << n | x >> (-n & 63); }

/* A caller of take_T must extend the argument, and one of give_T relies on an extended result. */
#define CALLEES(T)                                                                                 \
  KEEP u64 take_##T(T x) { return (u64)x * 0x10001; }                                              \
  KEEP T give_##T(u64 x) { return (T)(x ^ x >> 29); }
/* clang-format off */
CALLEES(i8) CALLEES(u8) CALLEES(i16) CALLEES(u16) CALLEES(i32) CALLEES(u32) CALLEES(i64) CALLEES(u64)
    /* clang-format on */

    KEEP void stir(struct memory *m) {
  m->u64s[0] += m->u64s[7];
}

static u64 next_random(u64 *state) {
  *state = *state * 6364136223846793005ull + 1442695040888963407ull;
  return *state ^ *state >> 32;
}

/* An edge, a landmark, or a neighbour of `other`; half of the time with junk above a low part. */
KEEP static u64 next_value(u64 *state, const struct subject *subject, u64 other) {
  const u64 choice = next_random(state), noise = next_random(state);
  const u64 power = 1ull << (choice >> 8 & 63), sign = 0x80ull << ((8 << (noise & 3)) - 8);
  const u64 bases[] = {noise, noise >> (choice >> 8 & 63),         0, power, sign, -sign,
                       other, subject->landmarks[choice >> 14 & 1]};
  const u64 offsets[] = {0, 0, 1, -1ull};
  const u64 value = bases[choice & 7] + offsets[choice >> 3 & 3];
  const u64 junk[] = {0, 0, 0, 0, 0, noise << 32, noise << 32, noise << 8};
  return value ^ junk[choice >> 5 & 7];
}

static u64 mix(u64 hash, u64 value) { return rotate64(hash ^ value, 23) * 0x9e3779b97f4a7c15ull; }

KEEP static void exercise(const struct subject *subject) {
  enum { CALLS = 400, WORDS = 8 };
  struct memory m = {.doubles = {0.0, -0.0, 1.5, __builtin_nan("")}};
  u64 state = 1, hash = 0;
  for (unsigned i = 0; i < 256; i++)
    table[i] = next_random(&state);
  for (unsigned i = 0; i < CALLS; i++) {
    const u64 a = next_value(&state, subject, m.u64s[0]);
    const u64 b = next_value(&state, subject, i & 1 ? a : -a);
    const u64 c = next_value(&state, subject, i & 2 ? a : b);
    m.u64s[i % WORDS] = next_value(&state, subject, c);
    m.bit_words[i & 1] = m.u64s[i % WORDS];
    hash = mix(hash, subject->call(subject->function, &m, a, b, c));
    for (unsigned word = 0; word < WORDS; word++)
      hash = mix(hash, m.u64s[word]);
    hash = mix(mix(hash, m.bit_words[0]), m.bit_words[1]);
  }
  __builtin_printf("%s %llx\n", subject->name, hash);
}
