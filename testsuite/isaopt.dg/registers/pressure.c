/* Before allocation, values are not widened where most of them will be spilled. */
/* { dg-do run { target powerpc64*-*-* s390x-*-* } } */
/* { dg-options "-O2 -fno-tree-vectorize -fplugin-arg-isaopt-passes=extend" } */
#include "test.h"

#define FEW(each) each(0, 1) each(1, 2) each(2, 3)
#define TEN(each, n, next)                                                                         \
  each(n##0, n##1) each(n##1, n##2) each(n##2, n##3) each(n##3, n##4) each(n##4, n##5)             \
      each(n##5, n##6) each(n##6, n##7) each(n##7, n##8) each(n##8, n##9) each(n##9, next##0)
#define MANY(each)                                                                                 \
  TEN(each, 1, 2)                                                                                  \
  TEN(each, 2, 3)                                                                                  \
  TEN(each, 3, 4) TEN(each, 4, 5) TEN(each, 5, 6) TEN(each, 6, 7) TEN(each, 7, 8) TEN(each, 8, 9)

#define DECLARE(n, next) int16_t v##n = samples[n];
#define STEP(n, next) sum = sum * 3 + v##n, v##n = v##next;

/* A window slides over the samples, in registers for as far as they go. */
#define WINDOW(name, list, last)                                                                   \
  KEEP uint64_t name(const int16_t *samples, unsigned count) {                                     \
    uint64_t sum = 0;                                                                              \
    list(DECLARE);                                                                                 \
    for (unsigned i = 0; i < count; i++) {                                                         \
      const int16_t v##last = samples[i];                                                          \
      list(STEP);                                                                                  \
    }                                                                                              \
    return sum;                                                                                    \
  }
WINDOW(roomy, FEW, 3)
WINDOW(crowded, MANY, 90)

int main(void) {
  int16_t samples[100];
  for (int i = 0; i < 100; i++)
    samples[i] = (int16_t)(i * -977);
  __builtin_printf("%lx %lx\n", roomy(samples, 9), crowded(samples, 99));
  return 0;
}
/* { dg-final { prints-as-stock } } */
/* { dg-final { fired roomy extend.wide-definition } } */
/* { dg-final { not-fired crowded extend.wide-definition { target s390x-*-* } } } */
