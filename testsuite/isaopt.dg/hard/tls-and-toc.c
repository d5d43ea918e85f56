/* The linker rewrites these sequences, and expects them as GCC wrote them. */
/* { dg-do run } */
/* { dg-options "-O2 -fPIC" } */
#include "wasteful.h"

__thread int32_t general __attribute__((tls_model("global-dynamic")));
static __thread uint16_t local __attribute__((tls_model("local-dynamic")));
__thread int8_t initial __attribute__((tls_model("initial-exec")));
__thread uint32_t direct __attribute__((tls_model("local-exec")));
int16_t global[4];
static uint8_t own[4];

KEEP uint64_t callee(uint64_t value) { return value + general + local + global[1]; }
uint64_t (*volatile indirect)(uint64_t) = callee;

SUBJECT(addresses) {
  general = wasteful(a, b);
  local += general;
  initial ^= local;
  direct -= initial;
  global[a & 3] = direct;
  own[b & 3] += c;
  const uint64_t called = indirect(own[1]) + callee(global[2]);
  return wasteful(called, general) + local + initial + direct;
}

int main(void) {
  EXERCISE(addresses);
  return 0;
}

/* { dg-final { prints-as-stock } } */
/* { dg-final { edited addresses } } */
