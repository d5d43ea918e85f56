/* Once z's prologue is made, only an instruction with a relative address may name a pool entry.
 * lgrl and ltgr must not become ltg. */
/* { dg-do run } */
/* { dg-options "-O2 -fno-pie -no-pie" } */
/* { dg-additional-options "-march=z196" { target s390x-*-* } } */
#include "test.h"

extern char optional[] __attribute__((weak));
KEEP void use(void *p) {}

KEEP int f(void **p) {
  use(optional);
  use(p);
  __asm__ volatile("" ::: "r6", "r7", "r8", "r9", "r10", "r11");
  *p = optional;
  if (optional)
    use(p);
  return 0;
}

int main(void) {
  void *p = &p;
  return f(&p) || p;
}
