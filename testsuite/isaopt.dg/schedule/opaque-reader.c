/* The compare could rise only into another field, and what reads it is opaque. */
/* { dg-do compile { target powerpc64*-*-* } } */
/* { dg-options "-O2 -mcpu=power10" } */
#include "test.h"

unsigned long fill(char *buffer, unsigned long size, void *stream);

KEEP int skip(void *stream, unsigned offset) {
  char buffer[16384];
  while (offset > 0) {
    const unsigned long wanted = offset < sizeof buffer ? offset : sizeof buffer;
    if (fill(buffer, wanted, stream) != wanted)
      return 1;
    offset -= (unsigned)wanted;
  }
  return 0;
}
/* { dg-final { not-fired skip schedule.rotate } } */
