/* Volatile accesses keep their width, number and order, however little of them is used. */
/* { dg-do run } */
/* { dg-options "-O2" } */
#include "wasteful.h"

volatile struct {
  uint16_t status;
  uint8_t command;
  uint32_t data;
} device;

SUBJECT(accesses) {
  device.status = wasteful(a, b);
  const uint8_t low = device.status;
  device.command = low;
  (void)device.status;
  device.command = c;
  return wasteful(low, c) + (device.status >> 8);
}

int main(void) {
  EXERCISE(accesses);
  return 0;
}

/* { dg-final { prints-as-stock } } */
/* { dg-final { edited accesses } } */
/* { dg-final { insns-match accesses {sth .*lhz .*stb .*lhz .*stb .*lhz } { target powerpc*-*-* } } } */
/* { dg-final { insn-count accesses lhz|lha 3 { target powerpc*-*-* } } } */
/* { dg-final { insn-count accesses lh|lhrl|llh|llhrl|llgh|llghrl|lgh|lghrl 3 { target s390x-*-* } } } */
