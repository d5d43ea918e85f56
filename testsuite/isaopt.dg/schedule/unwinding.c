/* Unwinding through a scheduled prologue finds the caller's registers as they were: from each call
 * and, on z, from wherever a timer interrupts. libgcc does not know qemu's signal frames for 64-bit
 * POWER. */
/* { dg-do run } */
/* { dg-options "-O2 -g -fcompare-debug -fasynchronous-unwind-tables -fno-schedule-insns2 -fplugin-arg-isaopt-passes=schedule" } */
/* { dg-additional-options "-mtune=a2" { target powerpc*-*-* } } */
#include "test.h"

#include <signal.h>
#include <sys/time.h>
#include <unwind.h>

#ifdef __s390__
#define SAVED_REGISTER "r9"
enum { SAVED_NUMBER = 9 };
#else
#define SAVED_REGISTER "r29"
enum { SAVED_NUMBER = 29 };
#endif
#if _CALL_ELF == 1 /* A function's address is that of its descriptor. */
#define CODE_OF(function) (*(const uintptr_t *)(function))
#else
#define CODE_OF(function) ((uintptr_t)(function))
#endif
enum { MARK = 0x5a5a, SAMPLES = 300 };

static volatile sig_atomic_t is_inside, samples, found;

static void sample(int signal);

KEEP long leaf(long x) {
#ifndef __s390__
  sample(0);
#endif
  return x + 1;
}

KEEP long framed(const long *p, long a, long b, long c) {
  const long first = p[0] * p[1] + a;
  const long second = leaf(first * p[2]) * b;
  const long third = leaf(second + c) + p[3];
  return leaf(third) + first * second + a * b * c + p[1] * third;
}

KEEP void caller(void) {
  static const long words[] = {1, 2, 3, 4};
  register long mark __asm__(SAVED_REGISTER) = MARK;
  __asm__ volatile("" : "+r"(mark));
  for (is_inside = 1; samples < SAMPLES;)
    framed(words, 5, 6, 7);
  is_inside = 0;
  __asm__ volatile("" : "+r"(mark));
}

static _Unwind_Reason_Code visit(struct _Unwind_Context *context, void *unused) {
  (void)unused;
  if (_Unwind_GetRegionStart(context) == CODE_OF(caller)) {
    found += _Unwind_GetGR(context, SAVED_NUMBER) == MARK;
    return _URC_END_OF_STACK;
  }
  return _URC_NO_REASON;
}

static void sample(int signal) {
  (void)signal;
  if (is_inside) {
    samples++;
    _Unwind_Backtrace(visit, 0);
  }
}

int main(void) {
#ifdef __s390__
  const struct itimerval often = {{0, 1000}, {0, 1000}};
  signal(SIGALRM, sample);
  setitimer(ITIMER_REAL, &often, 0);
#endif
  caller();
  EXPECT(found == samples);
  return 0;
}

/* { dg-final { fired framed schedule.* } } */
