#include "check/crossing.h"

#include <stddef.h>

static const char *broken_access(const struct jump_crossing *crossing,
                                 struct register_access access) {
  for (unsigned i = 0; i < crossing->jump.access_count; i++) {
    const struct register_access by_jump = crossing->jump.accesses[i];
    if (by_jump.reg == access.reg && (access.writes || by_jump.writes) &&
        !(access.spoils && by_jump.spoils))
      return "the insn and the jump depend on each other";
  }
  if (access.writes && !access.spoils && crossing->is_reserved[access.reg])
    return "the insn writes a reserved register";
  if (access.writes && crossing->needed_elsewhere[access.reg])
    return "the other side of the jump reads a register that the insn writes";
  return NULL;
}

const char *check_crossing(const struct jump_crossing *crossing) {
  if (!crossing->is_sole_way_in)
    return "the block has another way in";
  if (crossing->insn.traits & ~(unsigned)ORDER_LOADS)
    return "an insn with an effect crosses a jump";
  if (crossing->insn.traits & ORDER_LOADS && crossing->jump.traits & ORDER_STORES)
    return "a load crosses a jump that stores";
  if (crossing->speculates_trap)
    return "an insn that may trap is speculated";
  const char *reason = NULL;
  for (unsigned i = 0; i < crossing->insn.access_count && !reason; i++)
    reason = broken_access(crossing, crossing->insn.accesses[i]);
  return reason;
}
