/* Each label can be reached from each jump, and no code can go on those edges. */
/* { dg-do run } */
/* { dg-options "-O2" } */
#include "wasteful.h"

SUBJECT(interprets) {
  static const void *const steps[] = {&&stop, &&narrow, &&mix, &&negate};
  int32_t value = (uint8_t)a;
  uint32_t program = c ^ c >> 32;
#define NEXT goto *steps[(program >>= 2) & 3]
  NEXT;
narrow:
  value = (uint16_t)value;
  NEXT;
mix:
  value = wasteful(value, b);
  NEXT;
negate:
  value = -(uint32_t)value;
  NEXT;
stop:
  return value;
}

int main(void) {
  EXERCISE(interprets);
  return 0;
}

/* { dg-final { prints-as-stock } } */
/* { dg-final { edited interprets } } */
