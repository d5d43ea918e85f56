/* Unwinding reaches main from wherever a timer interrupts a function with a copied epilogue, and
 * from the call that follows the copy. libgcc does not know qemu's signal frames for 64-bit POWER.
 */
/* { dg-do run { target s390x-*-* } } */
/* { dg-options "-O2 -g -fcompare-debug -fchecking -fasynchronous-unwind-tables -freorder-blocks-algorithm=simple" } */
#include "tails.h"

#include <signal.h>
#include <sys/time.h>
#include <unwind.h>

int main(void);

static volatile sig_atomic_t samples;

static _Unwind_Reason_Code look_for_main(struct _Unwind_Context *frame, void *found) {
  *(int *)found |= _Unwind_GetRegionStart(frame) == (uintptr_t)main;
  return _URC_NO_REASON;
}

/* NOLINTBEGIN(bugprone-signal-handler): it interrupts no library function. */
KEEP_HOT void walk_the_stack(int is_timed) {
  int found = 0;
  _Unwind_Backtrace(look_for_main, &found);
  EXPECT(found);
  samples += is_timed != 0;
}
/* NOLINTEND(bugprone-signal-handler) */

KEEP_HOT long pass_on(long value) { return value; }

KEEP_HOT void look_up(const struct link *chain, long wanted, long *found) {
  if (pass_on(wanted) & 1) {
    FIND(chain, wanted, {
      found[1]++;
      goto done;
    })
    found[0] = chain->step;
  } else if (wanted & 2) {
    found[2] ^= wanted;
  } else {
    walk_the_stack(0);
    found[3]++;
  }
done:;
}

int main(void) {
  long found[4] = {0};
  look_up(links, 4, found);
  signal(SIGALRM, walk_the_stack);
  setitimer(ITIMER_REAL, &(struct itimerval){{0, 500}, {0, 500}}, 0);
  for (long wanted = 0; samples < 400; wanted++)
    look_up(links, (wanted & 15) | (wanted & 1 ? 0 : 2), found);
  signal(SIGALRM, SIG_IGN);
  return 0;
}

/* { dg-final { fired look_up loop.copied-tail } } */
