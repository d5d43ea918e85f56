/* Code that wants scratch registers and flags, for options that take some of them away. */
#ifndef ISAOPT_DG_FAULTS_RESERVED_H
#define ISAOPT_DG_FAULTS_RESERVED_H

#include "hard/wasteful.h"

SUBJECT(crowded) { return wasteful(a, b) * wasteful(b, c) + wasteful(c, a); }

SUBJECT(tested) {
  const long sum = a + b, masked = sum & c;
  if (masked < 0)
    return sum * c;
  for (unsigned count = (c & 3) + 1; count && sum != (long)a; count--)
    a = a * 3 + b;
  return sum ? a : c;
}

#endif
