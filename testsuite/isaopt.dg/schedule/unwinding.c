/* The stack can be unwound through scheduled prologues and epilogues: a timer interrupts them,
 * and its handler must find the caller's registers as they were. */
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

KEEP long leaf(long x) { return x + 1; }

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

static void interrupt(int signal) {
  (void)signal;
  if (is_inside) {
    samples++;
    _Unwind_Backtrace(visit, 0);
  }
}

int main(void) {
  const struct itimerval often = {{0, 1000}, {0, 1000}};
  signal(SIGALRM, interrupt);
  setitimer(ITIMER_REAL, &often, 0);
  caller();
  EXPECT(found == samples);
  return 0;
}

/* { dg-final { fired framed schedule.* } } */
