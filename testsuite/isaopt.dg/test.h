/* What the compiled tests share. */
#ifndef ISAOPT_DG_TEST_H
#define ISAOPT_DG_TEST_H

#include <stdint.h>

/* Compiled for any arguments, and called as written. */
#define KEEP __attribute__((noipa))

#define EXPECT(condition)                                                                          \
  ((condition) ? (void)0                                                                           \
               : (__builtin_printf("%s:%d: %s\n", __FILE__, __LINE__, #condition),                 \
                  __builtin_exit(1)))

#endif
