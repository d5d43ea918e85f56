/* Take a value from the register that was just loaded from, or stored to, the same place.
 *
 *   before:  llh  r2,0(r3)             after:  llh   r2,0(r3)
 *            llgh r4,0(r3)                     llghr r4,r2
 *
 * GCC misses these when the two differ in their extension. Safe when nothing between them writes
 * memory, the address's registers or the register that holds the value. The extension that is left
 * is then a candidate like any other. */
#include "passes/peephole.h"

static const struct expr *without_extension(const struct expr *value) {
  const bool extends = value->code == EXPR_ZERO_EXTEND || value->code == EXPR_SIGN_EXTEND;
  return extends ? value->operand[0] : value;
}

/* The register whose low bits equal `memory` once `insn` has run, or NO_REGISTER. */
static reg_id holder_of(const struct insn *insn, const struct expr *memory) {
  if (insn->effect_count != 1)
    return NO_REGISTER;
  const struct effect *effect = &insn->effects[0];
  if (effect->kind == EFFECT_SET && expr_equal(without_extension(effect->value), memory))
    return effect->target->reg;
  if (effect->kind == EFFECT_STORE && effect->value->code == EXPR_REG &&
      expr_equal(effect->target, memory))
    return effect->value->reg;
  return NO_REGISTER;
}

static bool changes_address(const struct insn *insn, const struct expr *memory) {
  for (unsigned i = 0; i < insn->write_count; i++)
    if (expr_reads(memory, insn->writes[i]))
      return true;
  return false;
}

static reg_id find_holder(const struct insn *load, const struct expr *memory) {
  for (const struct insn *insn = load->previous; insn && !changes_address(insn, memory);
       insn = insn->previous) {
    const reg_id holder = holder_of(insn, memory);
    if (holder != NO_REGISTER && !written_between(insn, load, holder))
      return holder;
    if (insn == load->memory_version)
      break;
  }
  return NO_REGISTER;
}

static bool reuse_earlier_access(struct editor *editor, struct insn *insn) {
  struct graph *graph = editor->graph;
  const struct effect *set = insn_single_set(insn);
  const struct expr *memory = set ? without_extension(set->value) : NULL;
  if (!memory || memory->code != EXPR_MEM)
    return false;
  const reg_id holder = find_holder(insn, memory);
  if (holder == NO_REGISTER || graph->registers[holder].kind != REGISTER_GENERAL)
    return false;
  struct edit edit = edit_begin(graph);
  edit.keeps_values = true;
  edit_replace(&edit, insn,
               editor_select_set(editor, set->target,
                                 expr_extend(graph->arena, set->value->code == EXPR_SIGN_EXTEND,
                                             set->target->width,
                                             expr_reg(graph->arena, memory->width, holder))));
  return editor_commit(editor, &edit, "extend.repeated-load");
}

const struct peephole extend_loads = {
    .rewrites = {"extend.repeated-load"},
    .operators = OPERATOR(MEM) | OPERATOR(ZERO_EXTEND) | OPERATOR(SIGN_EXTEND),
    .apply = reuse_earlier_access,
};
