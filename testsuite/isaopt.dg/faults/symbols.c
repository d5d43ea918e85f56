/* A symbol's address is unknown: a weak one may be null, two may be one object, and a resolver may
 * choose any function. */
/* { dg-do run } */
/* { dg-options "-O2" } */
#include "test.h"

extern char missing[] __attribute__((weak));
long object[2];
extern long other_name[2] __attribute__((alias("object")));

KEEP static int negative(void) { return -5; }
static int (*resolve(void))(void) { return negative; }
int chosen(void) __attribute__((ifunc("resolve")));

KEEP long weak(long offset) {
  const uintptr_t address = (uintptr_t)missing;
  return address ? missing[offset] : (long)(uint32_t)address + offset;
}

/* The load heads the longest chain, so a scheduler would start it before the store. */
KEEP long aliased(long value) {
  object[1] = value * value * value;
  long *same = other_name;
  __asm__("" : "+r"(same));
  const long seen = same[1];
  return seen * seen * seen * seen;
}

KEEP unsigned long resolved(void) { return (unsigned)chosen(); }

int main(void) {
  EXPECT(weak(3) == 3);
  EXPECT(aliased(2) == 4096);
  EXPECT(resolved() == 0xfffffffb);
  return 0;
}
