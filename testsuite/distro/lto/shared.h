/* What the two files of lto-settings.sh share. */
#define ENTRY __attribute__((visibility("default"), noinline))
#define APART __attribute__((noinline))

/* Each gives work to a pass: rotate, and extend. `salt` keeps functions from being merged. */
#define PACK(a, b, c, salt) ((((a)&0xf8) << 8 | ((b)&0xfc) << 3 | ((c)&0xf8) >> 3) + (salt))
#define XOR_BYTES(bytes, count)                                                                    \
  int sum = 0;                                                                                     \
  do                                                                                               \
    sum ^= *(bytes)++;                                                                             \
  while (--(count));                                                                               \
  return sum

unsigned other_small(unsigned a, unsigned b, unsigned c);
unsigned own_small(unsigned a, unsigned b, unsigned c);
unsigned own_twin(unsigned a, unsigned b, unsigned c);
extern unsigned state[4];
