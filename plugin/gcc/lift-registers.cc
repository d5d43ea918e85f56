/* Numbers the graph's registers. The hard ones that effects speak of come first, and then as many
 * others as have room below HARD_REGISTER_LIMIT. */
#include "gcc/lifted.h"

#include "ira.h"

/* One that the function has not saved holds its caller's value throughout. */
static bool has_fixed_role(unsigned regno) {
  return family_is_reserved(regno) || global_regs[regno] ||
         (regno == HARD_FRAME_POINTER_REGNUM && (frame_pointer_needed || !reload_completed)) ||
         (reload_completed && !df_regs_ever_live_p(regno) &&
          !crtl->abi->clobbers_full_reg_p(regno));
}

int assembly_number(unsigned regno) {
  int number = -1;
  for (const char *at = reg_names[regno]; *at; at++)
    number = ISDIGIT(*at) ? 10 * MAX(number, 0) + *at - '0' : number;
  return number;
}

static register_info info_of(unsigned regno) {
  static const register_kind kinds[] = {REGISTER_OTHER,   REGISTER_GENERAL, REGISTER_FLAGS,
                                        REGISTER_SPECIAL, REGISTER_SPECIAL, REGISTER_OTHER};
  const register_bank bank = family_register_bank(regno);
  return {has_fixed_role(regno) ? REGISTER_FIXED : kinds[bank],
          uint8_t(bank == BANK_FLAGS ? 64 : BITS_PER_WORD),
          uint8_t(REGNO_REG_CLASS(regno)),
          int8_t(assembly_number(regno)),
          bank,
          false};
}

void rebind_register(lifted_function &function, reg_id reg, unsigned regno) {
  if (reg >= function.regno_of.length())
    function.regno_of.safe_grow_cleared(2 * reg + HARD_REGISTER_LIMIT);
  function.regno_of[reg] = regno;
  if (regno == INVALID_REGNUM) /* A spill slot. */
    return;
  if (regno >= function.register_of.length())
    function.register_of.safe_grow_cleared(max_reg_num());
  function.register_of[regno] = reg + 1;
}

static void lift_hard_register(lifted_function &function, reg_id reg, unsigned regno) {
  graph *lifted = function.graph;
  const register_info info = lifted->registers[reg] = info_of(regno);
  rebind_register(function, reg, regno);
  if (regno == STACK_POINTER_REGNUM)
    lifted->stack_pointer = reg;
  if (info.kind == REGISTER_FIXED)
    return;
  if (info.kind == REGISTER_GENERAL)
    lifted->general_registers |= single_bit(reg);
  if (crtl->abi->clobbers_full_reg_p(regno))
    lifted->scratch_registers |= single_bit(reg);
  if (info.kind == REGISTER_GENERAL &&
      TEST_HARD_REG_BIT(
          reg_class_contents[base_reg_class(VOIDmode, ADDR_SPACE_GENERIC, PLUS, SCRATCH)], regno))
    lifted->base_registers |= single_bit(reg);
  if (regno == family_result_flags())
    lifted->result_flags = reg;
}

void lift_hard_registers(lifted_function &function) {
  reg_id reg = 0;
  for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
    if (family_register_bank(regno) != BANK_OTHER)
      lift_hard_register(function, reg++, regno);
  for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER && register_is_hard(reg); regno++)
    if (family_register_bank(regno) == BANK_OTHER && df_regs_ever_live_p(regno))
      lift_hard_register(function, reg++, regno);
  function.graph->allocatable_count = ira_class_hard_regs_num[GENERAL_REGS];
}

reg_id lift_register(lifted_function &function, unsigned regno) {
  if (regno < function.register_of.length() && function.register_of[regno])
    return function.register_of[regno] - 1;
  const reg_id reg = graph_add_register(function.graph, REGISTER_OTHER, 64);
  register_info &info = function.graph->registers[reg];
  const machine_mode mode = HARD_REGISTER_NUM_P(regno) ? E_VOIDmode : PSEUDO_REGNO_MODE(regno);
  if (HARD_REGISTER_NUM_P(regno))
    info = info_of(regno);
  else if (GET_MODE_CLASS(mode) == MODE_CC)
    info.kind = REGISTER_FLAGS;
  else if (GET_MODE_CLASS(mode) == MODE_INT && GET_MODE_UNIT_BITSIZE(mode) <= BITS_PER_WORD)
    info = {REGISTER_GENERAL, uint8_t(GET_MODE_UNIT_BITSIZE(mode)), 0, -1, BANK_OTHER, false};
  else if (has_integer_lanes(mode))
    info.width = GET_MODE_UNIT_BITSIZE(mode);
  info.is_pair = is_two_words(mode);
  rebind_register(function, reg, regno);
  return reg;
}
