/* Code of many kinds, with templates that have side effects. It is compiled, not run. */
#include <stdint.h>

extern long external(long);
extern long weak_function(long) __attribute__((weak));
extern int weak_datum __attribute__((weak));
extern int hidden_datum __attribute__((visibility("hidden")));
extern __thread int shared_slot;
static __thread int own_slot, other_slot;
static const short table[] = {3, 1, 4, 1, 5, 9, 2, 6};

long symbols(long x) { return weak_function(x + weak_datum + hidden_datum) + table[x & 7]; }
int slots(int x) { return shared_slot + (own_slot += x) + other_slot++; }
double pooled(double x, float y) { return x * 3.14159 + y * 2.5F + 1e100; }
uint64_t wide_constant(uint64_t x) { return (x ^ 0x123456789abcdef1) * 0x0f1e2d3c4b5a6978; }
long indirect(long (*function)(long), long x) { return function(x) + function(-x); }
long tail(long (*function)(long), long x) { return x ? function(x) : external(x); }
long selected(long a, long b, long c) { return (a >= b ? c : a) + (a != c ? b : 0); }
int atomic(int *p) { return __atomic_fetch_add(p, 1, __ATOMIC_SEQ_CST); }

long large_frame(long x) {
  volatile char buffer[100000];
  buffer[x] = 1;
  return external((long)buffer);
}

long switched(long x) {
  switch (x) {
  case 0:
    return external(4);
  case 1:
    return x * table[2];
  case 2:
    return weak_datum;
  case 3:
    return hidden_datum;
  case 4:
    return external(9) + 1;
  case 5:
    return 77;
  default:
    return 0;
  }
}

long updating(const short *halves, const unsigned char *bytes, long *words, long count) {
  long sum = 0;
  while (count--) {
    sum += *++halves;
    sum ^= *++bytes;
    *++words = sum;
  }
  return sum;
}

long recording(long a, long b, const short *p) {
  if ((a << 3) > 0 && (a * b) < 0 && (a >> b) && (a & 0xff00000) && (a + b) > 0)
    return external(p[3] + p[b]);
  return (signed char)b > 0 ? a / b : 0;
}

void products(long *restrict out, const long *in) {
  out[0] = in[0] + in[1] + 5;
  out[1] = in[2] * in[3] + in[4];
  out[2] = (in[5] ^ in[6]) - in[7];
}
