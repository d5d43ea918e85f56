/* Instructions, and what they read and write. */
#include "ir/graph.h"

#include "support/arena.h"
#include "support/bits.h"

void insn_add_read(struct graph *graph, struct insn *insn, reg_id reg) {
  if (!insn_reads(insn, reg))
    ARENA_APPEND(graph->arena, insn->reads, insn->read_count) = reg;
}

void insn_add_write(struct graph *graph, struct insn *insn, reg_id reg) {
  if (register_index(insn->writes, insn->write_count, reg) == insn->write_count)
    ARENA_APPEND(graph->arena, insn->writes, insn->write_count) = reg;
}

static void add_reads(struct graph *graph, struct insn *insn, const struct expr *expr) {
  if (expr->code == EXPR_REG)
    insn_add_read(graph, insn, expr->reg);
  for (unsigned i = 0; i < expr->operand_count; i++)
    add_reads(graph, insn, expr->operand[i]);
}

struct insn *insn_create(struct graph *graph, const struct effect *effects, unsigned count) {
  struct insn *insn = ARENA_NEW(graph->arena, struct insn, 1);
  insn->id = graph->insn_count++;
  insn->tied = NO_REGISTER;
  insn->effects = ARENA_NEW(graph->arena, struct effect, count);
  insn->effect_count = count;
  for (unsigned i = 0; i < count; i++) {
    const struct effect *effect = &effects[i];
    insn->effects[i] = *effect;
    insn->ends_block |= effect->kind == EFFECT_BRANCH;
    if (effect->kind != EFFECT_CLOBBER) {
      add_reads(graph, insn, effect->value);
      insn->operators |= single_bit(effect->value->code);
    }
    if (effect->target->code == EXPR_REG)
      insn_add_write(graph, insn, effect->target->reg);
    else
      add_reads(graph, insn, effect->target);
  }
  return insn;
}

struct insn *insn_create_opaque(struct graph *graph) {
  struct insn *insn = insn_create(graph, NULL, 0);
  insn->opaque = true;
  return insn;
}

const struct effect *insn_set_of(const struct insn *insn, reg_id reg) {
  for (unsigned i = 0; i < insn->effect_count; i++)
    if (insn->effects[i].kind == EFFECT_SET && insn->effects[i].target->reg == reg)
      return &insn->effects[i];
  return NULL;
}

const struct effect *insn_single_set(const struct insn *insn) {
  const struct effect *found = NULL;
  for (unsigned i = 0; i < insn->effect_count; i++) {
    if (insn->effects[i].kind == EFFECT_CLOBBER)
      continue;
    if (found || insn->effects[i].kind != EFFECT_SET)
      return NULL;
    found = &insn->effects[i];
  }
  return found;
}

reg_id insn_copy_source(const struct insn *insn) {
  const struct effect *set = insn_single_set(insn);
  return set && set->value->code == EXPR_REG ? set->value->reg : NO_REGISTER;
}

bool insn_has_effect(const struct insn *insn, enum effect_kind kind) {
  for (unsigned i = 0; i < insn->effect_count; i++)
    if (insn->effects[i].kind == kind)
      return true;
  return false;
}

bool insn_may_write_memory(const struct insn *insn) {
  return insn->opaque || insn_has_effect(insn, EFFECT_STORE);
}

bool insn_is_pure(const struct insn *insn) {
  return !insn->ends_block && !insn_may_write_memory(insn);
}
