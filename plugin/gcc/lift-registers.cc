/* Numbers the registers that the graph holds. */
#include "gcc/lifted.h"

static bool has_fixed_role(unsigned regno) {
  return fixed_regs[regno] || global_regs[regno] || regno == unsigned(PIC_OFFSET_TABLE_REGNUM) ||
         (regno == HARD_FRAME_POINTER_REGNUM && (frame_pointer_needed || !reload_completed));
}

void rebind_register(lifted_function &function, reg_id reg, unsigned regno) {
  if (regno >= function.register_of.length())
    function.register_of.safe_grow_cleared(max_reg_num());
  if (reg >= function.regno_of.length())
    function.regno_of.safe_grow_cleared(reg + 1);
  function.register_of[regno] = reg + 1;
  function.regno_of[reg] = regno;
}

void lift_hard_registers(lifted_function &function) {
  graph *lifted = function.graph;
  reg_id reg = 0;
  for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++) {
    register_kind kind = family_register_kind(regno);
    if (kind == REGISTER_UNUSED)
      continue;
    if (kind == REGISTER_GENERAL && has_fixed_role(regno))
      kind = REGISTER_FIXED;
    gcc_assert(register_is_hard(reg));
    lifted->registers[reg].kind = kind;
    if (kind == REGISTER_FLAGS)
      lifted->registers[reg].width = 64;
    if (kind != REGISTER_FIXED && crtl->abi->clobbers_full_reg_p(regno))
      lifted->scratch_registers |= single_bit(reg);
    rebind_register(function, reg++, regno);
  }
}

reg_id lift_register(lifted_function &function, unsigned regno) {
  if (regno < function.register_of.length() && function.register_of[regno])
    return function.register_of[regno] - 1;
  if (HARD_REGISTER_NUM_P(regno))
    return NO_REGISTER;
  const machine_mode mode = PSEUDO_REGNO_MODE(regno);
  const bool is_flags = GET_MODE_CLASS(mode) == MODE_CC;
  if (!is_flags &&
      (GET_MODE_CLASS(mode) != MODE_INT || GET_MODE_UNIT_BITSIZE(mode) > BITS_PER_WORD))
    return NO_REGISTER;
  const reg_id reg =
      is_flags ? graph_add_register(function.graph, REGISTER_FLAGS, 64)
               : graph_add_register(function.graph, REGISTER_GENERAL, GET_MODE_UNIT_BITSIZE(mode));
  rebind_register(function, reg, regno);
  return reg;
}
