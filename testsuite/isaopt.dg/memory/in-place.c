/* z changes a value in storage, and only the byte that logic changes. */
/* { dg-do run } */
/* { dg-additional-options "-mcpu=power8" { target powerpc64*-*-* } } */
/* { dg-additional-options "-march=z14" { target s390x-*-* } } */
#include "test.h"

uint32_t words[4];

KEEP void flipped(long i) { words[i] ^= 0x4100; }
KEEP void stepped(long i) { words[i] += 3; }
KEEP void two_bytes(long i) { words[i] ^= 0x180; }
KEEP uint32_t also_read(long i) { return words[i] ^= 0x41; }
KEEP void once_volatile(long i) { *(volatile uint32_t *)&words[i] ^= 0x41; }

KEEP void stored_between(long i, long j) {
  const uint32_t old = words[i];
  words[j] = 0;
  words[i] = old ^ 0x41;
}

int main(void) {
  words[1] = 0xffffffff;
  flipped(1);
  stepped(1);
  two_bytes(1);
  EXPECT(words[1] == 0xffffbe82 && also_read(1) == 0xffffbec3);
  once_volatile(1);
  stored_between(1, 1);
  EXPECT(words[1] == 0xffffbec3 && !words[0] && !words[2]);
  return 0;
}
/* { dg-final { fired flipped memory.in-place { target s390x-*-* } } } */
/* { dg-final { insn-count flipped xi 1 { target s390x-*-* } } } */
/* { dg-final { insn-count stepped asi 1 { target s390x-*-* } } } */
/* { dg-final { not-fired two_bytes memory.in-place } } */
/* { dg-final { not-fired also_read memory.in-place } } */
/* { dg-final { not-fired once_volatile memory.in-place } } */
/* { dg-final { not-fired stored_between memory.in-place } } */
