/* Takes a signal at every instruction that a function runs, and unwinds from it. Each time, the
 * unwinder must find the caller's address and preserved registers as they were at the entry.
 *
 * Every instruction of the section is overwritten with an illegal one, and put back for its turn.
 */
#ifndef ISAOPT_DG_STEPPER_H
#define ISAOPT_DG_STEPPER_H

#define _GNU_SOURCE
#define SUBJECT KEEP __attribute__((section("stepped")))
#include "subjects.h"

#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>
#include <unwind.h>

#ifdef __s390__
enum { FIRST_PRESERVED = 6, PRESERVED_COUNT = 8, TRAP_BYTES = 2 };
#define PROGRAM_COUNTER(context) (context)->uc_mcontext.psw.addr
#define LENGTH_OF(first_byte) ((first_byte) < 0x40 ? 2 : (first_byte) < 0xc0 ? 4 : 6)
#else
enum { FIRST_PRESERVED = 14, PRESERVED_COUNT = 18, TRAP_BYTES = 4 };
#define PROGRAM_COUNTER(context) (context)->uc_mcontext.gp_regs[32]
#define LENGTH_OF(first_byte) 4
#endif

extern unsigned char __start_stepped[], __stop_stepped[];

struct caller {
  int frames_in_section;
  uintptr_t address, registers[PRESERVED_COUNT];
};

static unsigned char original[1 << 14], *running;
static struct caller at_entry;
static unsigned steps;

static int is_stepped(uintptr_t address) {
  return address >= (uintptr_t)__start_stepped && address <= (uintptr_t)__stop_stepped;
}

static _Unwind_Reason_Code find_caller(struct _Unwind_Context *frame, void *data) {
  struct caller *caller = data;
  if (is_stepped(_Unwind_GetIP(frame))) {
    caller->frames_in_section++;
  } else if (caller->frames_in_section) {
    caller->address = _Unwind_GetIP(frame);
    for (int i = 0; i < PRESERVED_COUNT; i++)
      caller->registers[i] = _Unwind_GetGR(frame, FIRST_PRESERVED + i);
    return _URC_NORMAL_STOP;
  }
  return _URC_NO_REASON;
}

#ifdef __s390__
static void unwind(ucontext_t *context, struct caller *caller) {
  _Unwind_Backtrace(find_caller, caller);
}
#else
/* The unwinder does not know qemu's signal frames, so this one says where the registers are. */
KEEP static void unwind(ucontext_t *context, struct caller *caller) {
  register unsigned long *saved __asm__("r30") = context->uc_mcontext.gp_regs;
  __asm__ volatile(".cfi_signal_frame; .cfi_remember_state; .cfi_def_cfa 30, 0\n"
                   ".irp r, 0,1,11,12,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"
                   ".cfi_offset \\r, 8 * \\r\n"
                   ".endr; .cfi_return_column 67; .cfi_offset 67, 8 * 32; .cfi_offset 65, 8 * 36"
                   : "+r"(saved)
                   :
                   : "memory");
  _Unwind_Backtrace(find_caller, caller);
  __asm__ volatile(".cfi_restore_state" : "+r"(saved) : : "memory");
}
#endif

static void write_code(unsigned char *address, const unsigned char *from) {
  memcpy(address, from, TRAP_BYTES);
  __builtin___clear_cache((char *)address, (char *)address + TRAP_BYTES);
}

static const unsigned char illegal[TRAP_BYTES];

static void step(int signal, siginfo_t *info, void *context) {
  unsigned char *address = info->si_addr;
  struct caller caller = {0};
  unwind(context, &caller);
  if (!steps++)
    at_entry = caller;
  EXPECT(caller.frames_in_section == 1 && caller.address && caller.address == at_entry.address);
  EXPECT(!memcmp(caller.registers, at_entry.registers, sizeof caller.registers));
  if (running)
    write_code(running, illegal);
  write_code(running = address, original + (address - __start_stepped));
  PROGRAM_COUNTER((ucontext_t *)context) = (uintptr_t)address;
}

typedef unsigned long subject(unsigned long, unsigned long, unsigned long);

KEEP static void step_through(subject *function, unsigned long a, unsigned long b,
                              unsigned long c) {
  const size_t size = __stop_stepped - __start_stepped;
  const uintptr_t page = (uintptr_t)__start_stepped & -(uintptr_t)sysconf(_SC_PAGESIZE);
  const unsigned long expected = function(a, b, c);
  EXPECT(size <= sizeof original);
  EXPECT(!mprotect((void *)page, (uintptr_t)__stop_stepped - page,
                   PROT_READ | PROT_WRITE | PROT_EXEC));
  EXPECT(
      !sigaction(SIGILL, &(struct sigaction){.sa_sigaction = step, .sa_flags = SA_SIGINFO}, NULL));
  memcpy(original, __start_stepped, size);
  for (size_t at = 0; at < size; at += LENGTH_OF(original[at]))
    write_code(__start_stepped + at, illegal);
  steps = 0;
  running = NULL;
  EXPECT(function(a, b, c) == expected);
  EXPECT(steps > 2);
  memcpy(__start_stepped, original, size);
  __builtin___clear_cache((char *)__start_stepped, (char *)__stop_stepped);
  __builtin_printf("%lx\n", expected);
}

int main(void) {
  subject *const subjects[] = {reloads,      calls_in_loop, slow_path,
                               crowded_leaf, byte_select,   ends_in_call};
  for (unsigned i = 0; i < sizeof subjects / sizeof *subjects; i++) {
    step_through(subjects[i], 7, 3, 1000);
    step_through(subjects[i], 1026, 0, 5);
  }
  return 0;
}

#endif
