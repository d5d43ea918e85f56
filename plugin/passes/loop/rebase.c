#include "passes/loop/rebase.h"

#include "analysis/uses.h"
#include "edit/substitute.h"
#include "support/arena.h"
#include "support/bits.h"

static bool has_partner(const struct rebase *rebase) { return rebase->partner != NO_REGISTER; }

static bool loses_step(const struct rebase *rebase, const struct insn *insn) {
  return insn_writes(insn, rebase->counter->reg) &&
         (!rebase->only_step || rebase->only_step == insn);
}

static uint64_t offset_behind(const struct rebase *rebase, const struct insn *insn,
                              uint64_t offset) {
  if (loses_step(rebase, insn))
    offset += (uint64_t)step_by(insn, rebase->counter->reg).amount;
  if (has_partner(rebase))
    offset -= (uint64_t)rebase->partner_sign * (uint64_t)step_by(insn, rebase->partner).amount;
  for (unsigned i = 0; i < rebase->carrier_count; i++)
    offset -= rebase->carriers[i] == insn ? (uint64_t)rebase->counter->stride : 0;
  return offset;
}

/* In front of `end`, or at the exit if that is null. */
static uint64_t offset_in(const struct rebase *rebase, unsigned index, const struct insn *end) {
  uint64_t offset = rebase->offsets[index];
  for (const struct insn *insn = rebase->counter->blocks[index]->first; insn != end;
       insn = insn->next)
    offset = offset_behind(rebase, insn, offset);
  return offset;
}

static bool upsets_partner(const struct rebase *rebase, const struct block *block) {
  for (const struct insn *insn = block->first; insn && has_partner(rebase); insn = insn->next)
    if (insn_writes(insn, rebase->partner) && !step_by(insn, rebase->partner).width)
      return true;
  return false;
}

/* The range is in the order of a search, so each block has its offset before its turn. */
bool rebase_solve(struct rebase *rebase, struct arena *arena) {
  const struct counter *counter = rebase->counter;
  unsigned solved = 1;
  rebase->offsets = ARENA_NEW(arena, uint64_t, counter->block_count);
  for (unsigned i = 0; i < counter->block_count; i++) {
    const struct block *block = counter->blocks[i];
    if (upsets_partner(rebase, block))
      return false;
    const uint64_t offset = offset_in(rebase, i, NULL);
    for (unsigned s = 0; s < block->successor_count; s++) {
      const unsigned place = counter->places[block->successors[s]->to->index];
      if (place > solved)
        rebase->offsets[solved++] = offset;
      else if (place && rebase->offsets[place - 1] != offset)
        return false;
    }
  }
  return true;
}

void rebase_anchor(struct rebase *rebase, const struct insn *insn, uint64_t offset) {
  const uint64_t shift =
      offset - offset_in(rebase, rebase->counter->places[insn->block->index] - 1, insn);
  for (unsigned i = 0; i < rebase->counter->block_count; i++)
    rebase->offsets[i] += shift;
}

static const struct expr *plus(struct arena *arena, const struct expr *value, uint64_t constant) {
  const struct expr *addend = expr_const(arena, value->width, constant);
  return addend->value ? expr_binary(arena, EXPR_PLUS, value->width, value, addend) : value;
}

/* sign * reg + other_sign * other, where `other` may be NO_REGISTER. */
static const struct expr *signed_sum(struct arena *arena, unsigned width, int sign, reg_id reg,
                                     int other_sign, reg_id other) {
  const struct expr *first = expr_reg(arena, width, reg);
  if (other == NO_REGISTER)
    return sign > 0 ? first : expr_unary(arena, EXPR_NEG, width, first);
  const struct expr *second = expr_reg(arena, width, other);
  if (sign > 0)
    return expr_binary(arena, other_sign > 0 ? EXPR_PLUS : EXPR_MINUS, width, first, second);
  return expr_binary(arena, EXPR_MINUS, width, second, first);
}

/* The old counter, less the offset, in the new code. */
static const struct expr *old_form(struct arena *arena, const struct rebase *rebase,
                                   unsigned width) {
  return signed_sum(arena, width, rebase->sign, rebase->home, rebase->partner_sign,
                    rebase->partner);
}

/* The converse, in the old code. */
static const struct expr *new_form(struct arena *arena, const struct rebase *rebase) {
  return signed_sum(arena, rebase->counter->width, rebase->sign, rebase->counter->reg,
                    -rebase->sign * rebase->partner_sign, rebase->partner);
}

struct emitter {
  struct editor *editor;
  struct edit *edit;
  const struct rebase *rebase;
  struct arena *arena;
};

/* Insns for one place, in their order. */
struct sequence {
  struct insn *insns[5];
  unsigned count;
};

static void append(const struct emitter *emitter, struct sequence *code, reg_id reg,
                   const struct expr *value) {
  if (value->code != EXPR_REG || value->reg != reg)
    code->insns[code->count++] =
        editor_select_set(emitter->editor, expr_reg(emitter->arena, value->width, reg), value);
}

static void append_sum(const struct emitter *emitter, struct sequence *code, reg_id reg,
                       const struct expr *value, uint64_t constant) {
  struct arena *arena = emitter->arena;
  const struct expr *target = expr_reg(arena, value->width, reg);
  const struct expr *whole =
      value->code == EXPR_NEG && constant
          ? expr_binary(arena, EXPR_MINUS, value->width, expr_const(arena, value->width, constant),
                        value->operand[0])
          : plus(arena, value, constant);
  if (value->code != EXPR_REG && !editor_select_set(emitter->editor, target, whole)) {
    append(emitter, code, reg, value);
    whole = plus(arena, target, constant);
  }
  append(emitter, code, reg, whole);
}

static struct register_fact read_on_edge(const void *edge, reg_id reg) {
  return fact_on_edge(edge, reg);
}

/* The home's first value is worked out in `work`. A count that may start at 0 must run 2^width
 * times. */
static struct sequence entry_code(const struct emitter *emitter, const struct flow_edge *edge,
                                  uint64_t offset, reg_id work) {
  const struct rebase *rebase = emitter->rebase;
  struct arena *arena = emitter->arena;
  const unsigned width = rebase->counter->width, wide = rebase->home_width;
  const uint64_t constant = (uint64_t)-rebase->sign * offset;
  const struct expr *form = new_form(arena, rebase), *value = plus(arena, form, constant);
  const struct fact fact = fact_evaluate(value, read_on_edge, edge);
  const bool may_be_zero = wide > width && fact_contains(fact, 0);
  struct sequence code = {0};
  reg_id holder = work;
  if (value->code == EXPR_REG && !may_be_zero &&
      fact_is_extended(register_fact_read(fact_on_edge(edge, value->reg), wide), width, false)) {
    holder = value->reg;
  } else if (fact_is_constant(fact) && !may_be_zero) {
    append(emitter, &code, work, expr_const(arena, wide, fact.ones));
  } else {
    if (value->code == EXPR_REG && !may_be_zero)
      holder = value->reg;
    else
      append_sum(emitter, &code, work, form, constant - may_be_zero);
    append(emitter, &code, work, expr_extend(arena, false, wide, expr_reg(arena, width, holder)));
    append(emitter, &code, work, plus(arena, expr_reg(arena, wide, work), may_be_zero));
    holder = work;
  }
  append(emitter, &code, rebase->home, expr_reg(arena, wide, holder));
  return code;
}

/* Whether `reg` may change at the end of a block, for the sake of its ways into the range. */
static bool may_change_at_end(const struct counter *counter, const struct block *from, reg_id reg) {
  for (unsigned s = 0; s < from->successor_count; s++) {
    const struct block *to = from->successors[s]->to;
    if (live_at_entry(to, reg) && !(counter_covers(counter, to) && reg == counter->reg))
      return false;
  }
  return !from->last || !from->last->ends_block ||
         !(insn_reads(from->last, reg) || insn_writes(from->last, reg));
}

static reg_id work_register(const struct emitter *emitter, const struct block *from) {
  const struct rebase *rebase = emitter->rebase;
  const struct graph *graph = emitter->editor->graph;
  const reg_id reg = rebase->counter->reg;
  if (rebase->home == reg ||
      (!rebase->keeps_counter && may_change_at_end(rebase->counter, from, reg)))
    return reg;
  for (reg_id spare = HARD_REGISTER_LIMIT; spare--;)
    if (graph->registers[spare].kind == REGISTER_GENERAL && spare != rebase->partner &&
        editor_may_write(emitter->editor, from, spare) &&
        may_change_at_end(rebase->counter, from, spare))
      return spare;
  return reg;
}

/* One conversion serves all of a block's ways in, and is made for the first. */
static void enter(const struct emitter *emitter, const struct flow_edge *edge, uint64_t offset) {
  const struct rebase *rebase = emitter->rebase;
  const struct counter *counter = rebase->counter;
  struct edit *edit = emitter->edit;
  struct block *from = edge->from;
  const struct flow_edge *first = NULL;
  unsigned way_count = 0;
  for (unsigned s = 0; s < from->successor_count; s++) {
    const unsigned place = counter->places[from->successors[s]->to->index];
    first = place && !way_count++ ? from->successors[s] : first;
    edit->failed |= place && rebase->offsets[place - 1] != offset;
  }
  edit->failed |= edge->kind == EDGE_IRREGULAR;
  if (edge != first || edit->failed)
    return;
  const struct flow_edge any_way = {from, edge->to, EDGE_PLAIN, 0};
  const struct sequence code =
      entry_code(emitter, way_count == 1 ? edge : &any_way, offset, work_register(emitter, from));
  for (unsigned i = 0; i < code.count && !edit->failed; i++) {
    const struct insn *added = code.insns[i];
    edit_insert_at_end(edit, from, code.insns[i]);
    const reg_id target = added ? insn_single_set(added)->target->reg : counter->reg;
    edit->failed |= !may_change_at_end(counter, from, target) ||
                    (rebase->keeps_counter && target == counter->reg);
  }
  const struct insn *last = from->last && from->last->ends_block ? from->last : NULL;
  edit->failed |= code.count && last &&
                  (insn_writes(last, counter->reg) ||
                   (has_partner(rebase) && insn_writes(last, rebase->partner)));
}

static void keep_demanded(const struct emitter *emitter, struct block *block, reg_id reg) {
  const unsigned width = emitter->editor->graph->word_width;
  const struct expr *bits =
      expr_binary(emitter->arena, EXPR_AND, width, expr_reg(emitter->arena, width, reg),
                  expr_const(emitter->arena, width, demand_at_entry(block, reg)));
  if (bits->operand[1]->value)
    edit_add_invariant(emitter->edit, block, bits, bits);
}

static void relate(const struct emitter *emitter, struct block *block, uint64_t offset) {
  const struct rebase *rebase = emitter->rebase;
  struct arena *arena = emitter->arena;
  const unsigned width = rebase->counter->width, wide = rebase->home_width;
  const bool from_one = wide > width && !block_is_among(block, rebase->spent, rebase->spent_count);
  if (wide > width || !has_partner(rebase) || rebase->keeps_counter) {
    const struct expr *value =
        plus(arena, new_form(arena, rebase), (uint64_t)-rebase->sign * offset - from_one);
    edit_add_invariant(emitter->edit, block, expr_reg(arena, wide, rebase->home),
                       plus(arena, expr_extend(arena, false, wide, value), from_one));
  } else {
    edit_add_invariant(emitter->edit, block, plus(arena, old_form(arena, rebase, width), offset),
                       expr_reg(arena, width, rebase->counter->reg));
  }
  if (has_partner(rebase)) {
    const struct expr *partner = expr_reg(arena, width, rebase->partner);
    if (rebase->carrier_count)
      edit_add_invariant(emitter->edit, block, partner, partner);
    keep_demanded(emitter, block, rebase->partner);
  }
}

static void leave(const struct emitter *emitter, const struct flow_edge *edge, uint64_t offset) {
  const struct rebase *rebase = emitter->rebase;
  const struct counter *counter = rebase->counter;
  struct sequence code = {0};
  append_sum(emitter, &code, counter->reg, old_form(emitter->arena, rebase, counter->width),
             offset);
  emitter->edit->failed |= bit_length(demand_at_entry(edge->to, counter->reg)) > counter->width;
  if (!code.count)
    return;
  if (edge->to->predecessor_count > 1) {
    const struct insn *last = edge->from->last;
    emitter->edit->failed |=
        edge->from->successor_count > 1 || (last && last->ends_block && last->read_count);
    for (unsigned i = 0; i < code.count; i++)
      edit_insert_at_end(emitter->edit, edge->from, code.insns[i]);
    return;
  }
  for (unsigned i = code.count; i--;)
    edit_insert_at_start(emitter->edit, edge->to, code.insns[i]);
  /* A count may have reached 0 here. */
  struct rebase plain = *rebase;
  plain.home_width = counter->width;
  relate(&(struct emitter){emitter->editor, emitter->edit, &plain, emitter->arena}, edge->to,
         offset);
}

static struct insn *select_reading_old_form(const struct emitter *emitter, struct insn *insn,
                                            uint64_t offset) {
  const struct counter *counter = emitter->rebase->counter;
  struct insn *reader = NULL;
  for (unsigned width = emitter->editor->graph->word_width; !reader && width >= 32; width /= 2)
    reader = select_substituted(
        emitter->editor, insn, counter->reg,
        plus(emitter->arena, old_form(emitter->arena, emitter->rebase, width), offset));
  return reader;
}

/* A partner that counts in a word may as well count in the whole register. */
static struct insn *select_wide_step(const struct emitter *emitter, const struct insn *insn) {
  const struct rebase *rebase = emitter->rebase;
  const struct counter_step step = step_by(insn, rebase->partner);
  const struct expr *whole = expr_reg(emitter->arena, rebase->counter->width, rebase->partner);
  if (!insn_single_set(insn) || bit_length(demand_after(insn, rebase->partner)) > step.width)
    return NULL;
  return editor_select_changed(emitter->editor, insn, insn_single_set(insn), whole,
                               plus(emitter->arena, whole, (uint64_t)step.amount));
}

static void rewrite_insn(const struct emitter *emitter, struct insn *insn, uint64_t offset) {
  const struct rebase *rebase = emitter->rebase;
  const struct counter *counter = rebase->counter;
  struct edit *edit = emitter->edit;
  if (insn_writes(insn, counter->reg)) {
    edit->failed |= !insn_single_set(insn);
    if (loses_step(rebase, insn))
      edit_remove(edit, insn);
  } else if (insn_reads(insn, counter->reg)) {
    edit->failed |= bit_length(demand_by(insn, counter->reg)) > counter->width;
    if (offset || has_partner(rebase) || rebase->sign < 0)
      edit_replace(edit, insn, select_reading_old_form(emitter, insn, offset));
  } else if (has_partner(rebase) && insn_writes(insn, rebase->partner) &&
             step_by(insn, rebase->partner).width < counter->width) {
    edit_replace(edit, insn, select_wide_step(emitter, insn));
  }
}

static void rewrite_block(const struct emitter *emitter, unsigned index) {
  const struct rebase *rebase = emitter->rebase;
  const struct counter *counter = rebase->counter;
  const struct block *block = counter->blocks[index];
  uint64_t offset = rebase->offsets[index];
  for (struct insn *insn = block->first; insn && !emitter->edit->failed; insn = insn->next) {
    const struct revision *revision = edit_revision(emitter->edit, block);
    if (!revision || revision_keeps(revision, insn))
      rewrite_insn(emitter, insn, offset);
    offset = offset_behind(rebase, insn, offset);
  }
  for (unsigned s = 0; s < block->successor_count && !emitter->edit->failed; s++) {
    const struct flow_edge *edge = block->successors[s];
    if (live_at_entry(edge->to, counter->reg) && !counter_covers(counter, edge->to))
      leave(emitter, edge, offset);
  }
}

void rebase_edit(struct editor *editor, struct edit *edit, const struct rebase *rebase) {
  const struct emitter emitter = {editor, edit, rebase, editor->graph->arena};
  const struct counter *counter = rebase->counter;
  edit->keeps_values = register_is_hard(counter->reg) && register_is_hard(rebase->home);
  edit->repurposed |= hard_registers_of((reg_id[]){counter->reg, rebase->home}, 2);
  for (unsigned i = 0; i < counter->block_count && !rebase->keeps_counter; i++)
    rewrite_block(&emitter, i);
  for (unsigned i = 0; i < counter->block_count && !edit->failed; i++) {
    struct block *block = counter->blocks[i];
    relate(&emitter, block, rebase->offsets[i]);
    for (unsigned p = 0; p < block->predecessor_count; p++)
      if (!counter_covers(counter, block->predecessors[p]->from))
        enter(&emitter, block->predecessors[p], rebase->offsets[i]);
  }
}
