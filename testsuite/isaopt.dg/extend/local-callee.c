/* { dg-do run { target powerpc64*-*-* s390x-*-* } } */
/* { dg-options "-O2" } */
#include "test.h"

#define APART __attribute__((noinline, noclone))
#define CALLER(name, callee)                                                                       \
  KEEP long name(int a, int b) { return callee(a + b) * 3L; }
#define LOW_WORD_ONLY(name)                                                                        \
  int name(int x) { return stored = x + 7; }

int stored;

static APART LOW_WORD_ONLY(takes_word);
CALLER(fires, takes_word)

/* It counts on the caller's extension. */
static APART long takes_whole(int x) { return x * 5L; }
CALLER(holds_back, takes_whole)

/* The word reaches a function that counts on it. */
KEEP long far_away(int x) { return x * 5L; }
static APART long passes_on(int x) { return far_away(x) + 1; }
CALLER(through_callee, passes_on)

static KEEP LOW_WORD_ONLY(unknowable);
CALLER(calls_noipa, unknowable)

__attribute__((weak)) APART LOW_WORD_ONLY(replaceable);
CALLER(calls_weak, replaceable)

static __attribute__((patchable_function_entry(2))) APART LOW_WORD_ONLY(patchable);
CALLER(calls_patchable, patchable)

static APART int with_asm(int x) {
  __asm__("");
  return stored = x + 7;
}
CALLER(calls_asm, with_asm)

int other_name(int x) __attribute__((weak, alias("takes_word")));
CALLER(calls_alias, other_name)

static APART int gives_byte(const unsigned char *p) { return p[0] ^ p[1]; }
KEEP unsigned long small_result(const unsigned char *p) { return (unsigned)gives_byte(p) * 3UL; }

static APART int gives_difference(const unsigned char *p) { return p[0] - p[1]; }
KEEP unsigned long signed_result(const unsigned char *p) {
  return (unsigned)gives_difference(p) * 3UL;
}

int main(void) {
  static const unsigned char bytes[] = {1, 2};
  EXPECT(fires(-9, 1) == -3);
  EXPECT(holds_back(-9, 1) == -120);
  EXPECT(through_callee(-9, 1) == -117);
  EXPECT(calls_noipa(-9, 1) + calls_weak(-9, 1) + calls_patchable(-9, 1) + calls_alias(-9, 1) ==
         -12);
  EXPECT(calls_asm(-9, 1) == -3);
  EXPECT(small_result(bytes) == 9);
  EXPECT(signed_result(bytes) == 3UL * UINT32_MAX);
  return 0;
}
/* { dg-final { insn-count fires extsw|lgfr 0 } } */
/* { dg-final { insn-count holds_back extsw|lgfr 1 } } */
/* { dg-final { insn-count through_callee extsw|lgfr 1 } } */
/* { dg-final { insn-count calls_noipa extsw|lgfr 1 } } */
/* { dg-final { insn-count calls_weak extsw|lgfr 1 } } */
/* { dg-final { insn-count calls_patchable extsw|lgfr 1 } } */
/* { dg-final { insn-count calls_asm extsw|lgfr 1 } } */
/* { dg-final { insn-count calls_alias extsw|lgfr 1 } } */
/* { dg-final { insn-count small_result rldicl|llgfr 0 } } */
/* { dg-final { insn-count signed_result rldicl|llgfr 1 } } */
