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

static void add_access(struct graph *graph, struct insn *insn, const struct expr *memory,
                       bool stores) {
  struct access access = {stores, memory->width / 8, NO_REGISTER, NO_REGISTER, 0, memory->origin};
  const struct expr *address = memory->operand[0];
  if (address->code == EXPR_PLUS && address->operand[1]->code == EXPR_CONST) {
    access.offset = sign_extend(address->operand[1]->value, address->width);
    address = address->operand[0];
  }
  if (address->code == EXPR_PLUS && address->operand[1]->code == EXPR_REG) {
    access.index = address->operand[1]->reg;
    address = address->operand[0];
  }
  access.base = address->code == EXPR_REG ? address->reg : NO_REGISTER;
  ARENA_APPEND(graph->arena, insn->accesses, insn->access_count) = access;
  insn->traits |= (stores ? TRAIT_STORES : TRAIT_LOADS) | TRAIT_MAY_TRAP;
}

static void add_reads(struct graph *graph, struct insn *insn, const struct expr *expr) {
  if (expr_location(expr) != NO_REGISTER)
    insn_add_read(graph, insn, expr->reg);
  if (expr->code == EXPR_MEM)
    add_access(graph, insn, expr, false);
  else if (expr->code >= EXPR_DIV && expr->code <= EXPR_UMOD)
    insn->traits |= TRAIT_MAY_TRAP;
  for (unsigned i = 0; i < expr->operand_count; i++)
    add_reads(graph, insn, expr->operand[i]);
}

struct insn *insn_create(struct graph *graph, const struct effect *effects, unsigned count) {
  struct insn *insn = ARENA_NEW(graph->arena, struct insn, 1);
  insn->id = graph->insn_count++;
  insn->pattern = -1;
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
    if (expr_location(effect->target) != NO_REGISTER)
      insn_add_write(graph, insn, effect->target->reg);
    if (effect->kind == EFFECT_STORE) {
      add_reads(graph, insn, effect->target->operand[0]);
      add_access(graph, insn, effect->target, true);
    }
  }
  insn->traits |= insn->ends_block ? TRAIT_BARRIER : 0;
  return insn;
}

struct insn *insn_create_opaque(struct graph *graph) {
  struct insn *insn = insn_create(graph, NULL, 0);
  insn->opaque = true;
  return insn;
}

#define DUPLICATE(arena, items, count) ((items) = (count) ? ARENA_COPY(arena, items, count) : NULL)

struct insn *insn_copy(struct graph *graph, struct insn *insn) {
  struct insn *copy = ARENA_COPY(graph->arena, insn, 1);
  copy->id = graph->insn_count++;
  copy->copy_of = insn;
  copy->stands_for = NULL;
  copy->block = NULL;
  copy->previous = copy->next = NULL;
  copy->sources = NULL;
  copy->facts = NULL;
  DUPLICATE(graph->arena, copy->effects, copy->effect_count);
  DUPLICATE(graph->arena, copy->reads, copy->read_count);
  DUPLICATE(graph->arena, copy->writes, copy->write_count);
  DUPLICATE(graph->arena, copy->accesses, copy->access_count);
  return copy;
}

static reg_id renamed(const struct insn *copy, reg_id reg, bool in_writes) {
  const struct insn *old = copy->copy_of;
  if (reg == NO_REGISTER)
    return reg;
  return in_writes ? copy->writes[register_index(old->writes, old->write_count, reg)]
                   : copy->reads[register_index(old->reads, old->read_count, reg)];
}

static const struct expr *renamed_expr(struct arena *arena, const struct insn *copy,
                                       const struct expr *expr, bool in_writes) {
  struct expr *result = expr_copy(arena, expr);
  if (expr->code == EXPR_REG)
    result->reg = renamed(copy, expr->reg, in_writes);
  for (unsigned i = 0; i < expr->operand_count; i++)
    result->operand[i] = renamed_expr(arena, copy, expr->operand[i], false);
  return result;
}

void insn_rename(struct graph *graph, struct insn *copy, reg_id from, reg_id to, bool in_writes) {
  const struct insn *old = copy->copy_of;
  const unsigned count = in_writes ? old->write_count : old->read_count;
  const unsigned index = register_index(in_writes ? old->writes : old->reads, count, from);
  if (index == count)
    return;
  (in_writes ? copy->writes : copy->reads)[index] = to;
  copy->origin = NULL;
  for (unsigned i = 0; i < old->effect_count; i++) {
    copy->effects[i].target = renamed_expr(graph->arena, copy, old->effects[i].target, true);
    if (old->effects[i].value)
      copy->effects[i].value = renamed_expr(graph->arena, copy, old->effects[i].value, false);
  }
  for (unsigned i = 0; i < old->access_count; i++) {
    copy->accesses[i].base = renamed(copy, old->accesses[i].base, false);
    copy->accesses[i].index = renamed(copy, old->accesses[i].index, false);
  }
}

const struct effect *insn_set_of(const struct insn *insn, reg_id reg) {
  for (unsigned i = 0; i < insn->effect_count; i++)
    if (insn->effects[i].kind == EFFECT_SET && insn->effects[i].target->reg == reg)
      return &insn->effects[i];
  return NULL;
}

const struct effect *insn_definition_of(const struct insn *insn, reg_id reg) {
  for (unsigned i = 0; i < insn->effect_count; i++)
    if (insn->effects[i].kind != EFFECT_CLOBBER && expr_location(insn->effects[i].target) == reg)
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

const struct effect *insn_move(const struct insn *insn) {
  const struct effect *effect = insn->effects;
  return insn->effect_count == 1 && effect->kind != EFFECT_CLOBBER && !effect->target->flag_mode &&
                 expr_location(effect->target) != NO_REGISTER &&
                 expr_location(effect->value) != NO_REGISTER
             ? effect
             : NULL;
}

bool insn_has_effect(const struct insn *insn, enum effect_kind kind) {
  for (unsigned i = 0; i < insn->effect_count; i++)
    if (insn->effects[i].kind == kind)
      return true;
  return false;
}

bool insn_restores(const struct graph *graph, const struct insn *insn) {
  if (!(insn->traits & (TRAIT_FRAME_RELATED | TRAIT_FRAME_CODE)))
    return false;
  for (unsigned i = 0; i < insn->read_count; i++)
    if (graph->registers[insn->reads[i]].bank == BANK_OTHER &&
        graph->registers[insn->reads[i]].kind != REGISTER_SLOT)
      return true;
  return insn->traits & TRAIT_LOADS;
}

bool insn_spills(const struct insn *insn) {
  bool spills = false;
  for (unsigned i = 0; i < insn->effect_count; i++) {
    if (insn->effects[i].kind == EFFECT_STORE && !expr_is_slot(insn->effects[i].target))
      return false;
    spills |= insn->effects[i].kind == EFFECT_STORE;
  }
  return spills;
}

bool insn_may_write_memory(const struct insn *insn) {
  return insn->opaque || insn_has_effect(insn, EFFECT_STORE);
}

bool insn_is_pure(const struct insn *insn) {
  return !insn->ends_block && !insn_may_write_memory(insn);
}
