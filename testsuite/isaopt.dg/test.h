/* What the compiled tests share. */
#ifndef ISAOPT_DG_TEST_H
#define ISAOPT_DG_TEST_H

#include <stdint.h>

/* Compiled for any arguments, and called as written. */
#define KEEP __attribute__((noipa))

/* A short function may grow only if it is known to be hot. */
#define KEEP_HOT __attribute__((noipa, hot))

/* Under another name, so that tests need not avoid those in <stdlib.h>. */
__attribute__((noreturn)) void test_exit(int status) __asm__("exit");

#define EXPECT(condition)                                                                          \
  ((condition) ? (void)0                                                                           \
               : (__builtin_printf("%s:%d: %s\n", __FILE__, __LINE__, #condition), test_exit(1)))

#endif
