/* Functions that leave the allocator's work undone. With -fira-region=one, a value that is spilled
 * anywhere is spilled throughout. */
#ifndef ISAOPT_DG_SUBJECTS_H
#define ISAOPT_DG_SUBJECTS_H

#include "test.h"

#ifndef SUBJECT
#define SUBJECT KEEP
#endif

/* What lives across this and a call is spilled. It leaves z's r12 alone. */
#if defined __s390__ && defined HAS_FRAME_POINTER
#define SQUEEZE() __asm__ volatile("" ::: "r6", "r7", "r8", "r9", "r10", "r13")
#elif defined __s390__
#define SQUEEZE() __asm__ volatile("" ::: "r6", "r7", "r8", "r9", "r10", "r11", "r13")
#else
#define SQUEEZE()                                                                                  \
  __asm__ volatile("" ::                                                                           \
                       : "r14", "r15", "r16", "r17", "r18", "r19", "r20", "r21", "r22", "r23",     \
                         "r24", "r25", "r26", "r27", "r28", "r29", "r30")
#endif

static const unsigned char bytes[] = {3, 200, 7, 0, 90, 255, 1, 4};
static unsigned long calls;

KEEP static void call(void) { calls++; }
KEEP static unsigned long mix(unsigned long a, unsigned long b) { return a * 5 + b; }

#define SPILL_ALL() (call(), ({ SQUEEZE(); }), call())

/* The sum over `bytes`, with `between` in each trip. */
#define SUM_BYTES(scale, limit, between)                                                           \
  ({                                                                                               \
    unsigned long sum = 0;                                                                         \
    for (unsigned long i = 0; i < (limit); i++) {                                                  \
      sum = (sum << 1) ^ ((scale)-bytes[i & 7]);                                                   \
      between;                                                                                     \
    }                                                                                              \
    sum;                                                                                           \
  })

SUBJECT unsigned long reloads(unsigned long scale, unsigned long limit, unsigned long other) {
  return SUM_BYTES(scale, limit, sum += other >> (sum & 7);
                   if (__builtin_expect(bytes[i & 7] > 128, 0)) SPILL_ALL());
}

SUBJECT unsigned long calls_in_loop(unsigned long scale, unsigned long limit, unsigned long other) {
  SPILL_ALL();
  return SUM_BYTES(scale, limit,
                   if (__builtin_expect(bytes[i & 7] > 128, 0)) scale = mix(scale, other));
}

SUBJECT unsigned long slow_path(unsigned long a, unsigned long b, unsigned long c) {
  const unsigned long sum = a + b;
  if (__builtin_expect(sum > c, 0))
    call();
  return (sum ^ b) + c;
}

SUBJECT unsigned long crowded_leaf(unsigned long a, unsigned long b, unsigned long c) {
  unsigned long d = a + 1, e = b + 2, f = c + 3, g = a ^ b, h = b ^ c, i = a ^ c, j = a - b;
  for (unsigned long trips = a & 3; trips; trips--) {
    a += d ^ e, b += e ^ f, c += f ^ g, d += g ^ h, e += h ^ i;
    f += i ^ j, g += j ^ a, h += a ^ b, i += b ^ c, j += c ^ d;
  }
  return a + b + c + d + e + f + g + h + i + j;
}

SUBJECT unsigned long byte_select(unsigned long a, unsigned long b, unsigned long c) {
  return (unsigned char)a > 9 ? b : c;
}

SUBJECT unsigned long ends_in_call(unsigned long scale, unsigned long limit, unsigned long other) {
  SPILL_ALL();
  return mix(SUM_BYTES(scale, limit, ), other);
}

#endif
