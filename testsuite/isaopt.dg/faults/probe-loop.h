/* POWER's loop that probes a large frame writes CR0 without saying so, and shrink-wrapping puts it
 * between a compare and a later branch on the same flags. */
#ifndef ISAOPT_DG_FAULTS_PROBE_LOOP_H
#define ISAOPT_DG_FAULTS_PROBE_LOOP_H

#include "test.h"

KEEP void use(char *p) { *p = 1; }
KEEP void put(char *p, unsigned v) { *p = (char)v; }
KEEP unsigned get(const char *p) { return *p + 1; }

KEEP long merged_by_plugin(unsigned long a) {
  if (a < 10)
    return -1;
  char buf[400000];
  if (a == 10) {
    use(buf);
    return 7;
  }
  use(buf + 1);
  return 9;
}

/* Once an extension has moved, GCC's own passes find the two compares alike. */
KEEP int merged_by_gcc(void *m, int a, int b, int c) {
  __asm__("" : "+r"(c));
  if (c == a)
    return -1;
  char bytes[400000];
  if (c < a) {
    put(bytes, a);
    a ^= get(bytes);
  }
  return a;
}

int main(void) {
  EXPECT(merged_by_plugin(12) == 9);
  EXPECT(merged_by_plugin(10) == 7);
  EXPECT(merged_by_plugin(3) == -1);
  EXPECT(merged_by_gcc(0, 5, 0, 1) == 3);
  EXPECT(merged_by_gcc(0, 5, 0, 9) == 5);
  return 0;
}

#endif
