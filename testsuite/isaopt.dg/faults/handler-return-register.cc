/* The unwinder enters a handler through r14, so no value gets there in it. */
/* { dg-do run { target s390x-*-* } } */
/* { dg-options "-O2 -fnon-call-exceptions" } */
#include "test.h"

#include <csignal>

struct fault {};

static void throw_fault(int, siginfo_t *, void *) { throw fault(); }

static unsigned long reported;

struct reporter {
  unsigned long value;
  ~reporter() { reported = value; }
};

extern "C" KEEP unsigned long faults(unsigned long value, const unsigned long *address) {
  register unsigned long held __asm__("r14") = value;
  __asm__ volatile("" : "+r"(held));
  const reporter copy = {held};
  __asm__ volatile("" : : "r"(held));
  return *address;
}

int main() {
  struct sigaction action = {};
  action.sa_sigaction = throw_fault;
  action.sa_flags = SA_NODEFER | SA_SIGINFO;
  sigaction(SIGSEGV, &action, nullptr);
  try {
    faults(5, nullptr);
  } catch (const fault &) {
  }
  EXPECT(reported == 5);
  return 0;
}
