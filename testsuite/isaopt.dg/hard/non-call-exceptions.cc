/* A load that faults throws, so it must not move, widen or go. */
/* { dg-do run } */
/* { dg-options "-O2 -fnon-call-exceptions" } */
#include "wasteful.h"

#include <csignal>

struct fault {};

static void throw_fault(int, siginfo_t *, void *) { throw fault(); }

__attribute__((constructor)) static void handle_faults() {
  struct sigaction action = {};
  action.sa_sigaction = throw_fault;
  action.sa_flags = SA_NODEFER | SA_SIGINFO;
  sigaction(SIGSEGV, &action, nullptr);
}

/* On POWER the unwinder cannot cross qemu's signal frames, so there the handlers are only built. */
#ifdef __s390x__
static const bool faults_unwind = true;
#else
static const bool faults_unwind = false;
#endif

KEEP static const int32_t *null_now_and_then(uint64_t value) {
  static const int32_t readable = -2;
  return faults_unwind && value % 16 == 1 ? nullptr : &readable;
}

extern "C" SUBJECT(faults) {
  const int32_t *first = null_now_and_then(a ^ b), *second = null_now_and_then(c);
  uint32_t stage = wasteful(a, b);
  try {
    stage += *first;
    stage = wasteful(stage, c);
    stage ^= *second;
  } catch (const fault &) {
    return ~static_cast<uint64_t>(stage);
  }
  return stage;
}

int main(void) {
  EXERCISE(faults);
  return 0;
}

/* { dg-final { prints-as-stock } } */
/* { dg-final { edited faults } } */
