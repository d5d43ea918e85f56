/* Hard registers and spill slots are followed from block to block. A pseudo enters every block with
 * all the bits changed that it leaves any with. */
#include "edit/old-values.h"

#include "analysis/facts.h"
#include "support/bits.h"
#include "support/stack.h"

/* A moved insn and the place that it left are two steps, in either order. */
struct state {
  reg_id reg;
  struct old_register old;
  bool awaits_writer;   /* The old insn has run, and the one that does its work has not. */
  struct descent early; /* The other way round. */
};

struct timeline {
  STACK(const struct insn *) insns;
  STACK(struct state) entry; /* Of those that are followed, and have changed. */
  bool is_reached;
};

struct summary {
  uint64_t changed;
  struct old_value *sole_value; /* Counts only if there is one lifted write. */
  unsigned lifted_writes;
  bool has_other_writes;
  unsigned stamp, slot; /* Its place among the states, in the cursor's block. */
};

struct old_values {
  const struct graph *graph;
  const struct lineage *lineage;
  struct timeline *timelines;
  struct old_value **results; /* By insn, and then beside its writes. */
  struct summary *registers;
  STACK(struct state) states;
  unsigned stamp;
  STACK(const struct insn *) pending_stores; /* They have run in one function and not the other. */
  bool grew;
};

struct old_values *old_values_create(const struct graph *graph, const struct lineage *lineage) {
  struct old_values *values = ARENA_NEW(graph->arena, struct old_values, 1);
  values->graph = graph;
  values->lineage = lineage;
  values->timelines = ARENA_NEW(graph->arena, struct timeline, graph->block_count);
  values->results = ARENA_NEW(graph->arena, struct old_value *, graph->insn_count);
  values->registers = ARENA_NEW(graph->arena, struct summary, graph->register_count);
  return values;
}

void old_values_append(struct old_values *values, const struct block *block,
                       const struct insn *insn) {
  struct arena *arena = values->graph->arena;
  STACK_PUSH(arena, values->timelines[block->index].insns) = insn;
  const bool is_old = is_lifted(values->lineage, insn);
  struct old_register *inputs =
      is_old ? ARENA_NEW(arena, struct old_register, insn->read_count) : NULL;
  /* A new insn's are what it overwrites, where that comes from the block's entry. */
  struct old_value *results = ARENA_NEW(arena, struct old_value, insn->write_count);
  values->results[insn->id] = results;
  for (unsigned i = 0; i < insn->write_count; i++) {
    struct summary *summary = &values->registers[insn->writes[i]];
    results[i] = (struct old_value){is_old ? insn : NULL, block, insn->writes[i], .inputs = inputs};
    summary->has_other_writes |= !is_old || !insn->block;
    summary->lifted_writes += is_old;
    summary->sole_value = is_old ? &results[i] : summary->sole_value;
  }
}

static bool is_followed(const struct old_values *values, reg_id reg) {
  return register_is_hard(reg) || values->graph->registers[reg].kind == REGISTER_SLOT;
}

static struct state *state_of(struct old_values *values, reg_id reg) {
  struct summary *summary = &values->registers[reg];
  if (summary->stamp != values->stamp) {
    summary->stamp = values->stamp;
    summary->slot = values->states.count;
    struct state state = {.reg = reg};
    if (!is_followed(values, reg))
      state.old =
          (struct old_register){.changed = summary->changed,
                                .value = summary->lifted_writes == 1 ? summary->sole_value : NULL};
    STACK_PUSH(values->graph->arena, values->states) = state;
  }
  return &values->states.items[summary->slot];
}

struct old_register old_register_here(struct old_values *values, reg_id reg) {
  return state_of(values, reg)->old;
}

bool memory_changed_here(const struct old_values *values, struct host *host,
                         const struct access *load) {
  for (unsigned i = 0; i < values->pending_stores.count; i++) {
    const struct insn *store = values->pending_stores.items[i];
    for (const struct access *each = store->accesses; each < store->accesses + store->access_count;
         each++)
      if (each->stores && (!each->bytes || host->may_alias(host, each, load)))
        return true;
  }
  return false;
}

bool has_other_writes(const struct old_values *values, reg_id reg) {
  return values->registers[reg].has_other_writes;
}

void old_values_enter(struct old_values *values, const struct block *block) {
  const struct timeline *timeline = &values->timelines[block->index];
  values->stamp++;
  values->states.count = 0;
  values->pending_stores.count = 0;
  for (unsigned i = 0; i < timeline->entry.count; i++)
    *state_of(values, timeline->entry.items[i].reg) = timeline->entry.items[i];
}

static bool reads_changed_bits(struct old_values *values, const struct expr *expr) {
  for (unsigned i = 0; i < expr->operand_count; i++)
    if (reads_changed_bits(values, expr->operand[i]))
      return true;
  return expr_location(expr) != NO_REGISTER &&
         state_of(values, expr->reg)->old.changed & low_mask(expr->width);
}

/* The bits of `reg` that the insn is seen at a glance to leave as they were. */
static uint64_t bits_left_in_place(const struct insn *insn, reg_id reg) {
  const struct effect *set = insn_set_of(insn, reg);
  if (!set)
    return 0;
  const struct expr *value = set->value;
  uint64_t mask = UINT64_MAX;
  if (value->code == EXPR_AND && value->operand[1]->code == EXPR_CONST)
    mask = value->operand[1]->value;
  if (mask != UINT64_MAX || value->code == EXPR_ZERO_EXTEND || value->code == EXPR_SIGN_EXTEND)
    value = value->operand[0];
  return value->code == EXPR_REG && value->reg == reg ? mask & low_mask(value->width) : 0;
}

/* With other inputs than it had, an insn still gives the bits that were always demanded. */
static uint64_t true_bits(const struct old_values *values, const struct insn *insn, unsigned index,
                          bool has_same_inputs) {
  return descent_of(values->lineage, insn, index).true_bits &
         (has_same_inputs ? UINT64_MAX : demand_throughout(insn, insn->writes[index]));
}

static void forget_holders(struct old_values *values, const struct insn *insn) {
  for (unsigned i = 0; i < values->states.count; i++) {
    struct old_register *old = &values->states.items[i].old;
    old->held = old->held && insn_writes(insn, old->holder) ? 0 : old->held;
  }
}

/* Of the result of a copy that has gone: wherever its source's value is. */
static void find_holder(struct old_values *values, const struct insn *copy) {
  const struct effect *move = copy->block ? NULL : insn_move(copy);
  if (!move || !is_followed(values, move->target->reg) || !is_followed(values, move->value->reg) ||
      move->target->reg == move->value->reg)
    return;
  const struct old_register source = state_of(values, move->value->reg)->old;
  struct old_register *result = &state_of(values, move->target->reg)->old;
  result->holder = source.held ? source.holder : move->value->reg;
  result->held = (source.held ? source.held : ~source.changed) & low_mask(move->target->width);
}

static void step_lifted(struct old_values *values, const struct insn *insn) {
  struct old_value *results = values->results[insn->id];
  bool has_same_inputs = true;
  for (unsigned i = 0; i < insn->effect_count; i++)
    if (insn->effects[i].kind == EFFECT_SET || expr_is_slot(insn->effects[i].target))
      has_same_inputs &= !reads_changed_bits(values, insn->effects[i].value);
  for (unsigned i = 0; i < insn->read_count && insn->write_count; i++)
    results->inputs[i] = state_of(values, insn->reads[i])->old;
  for (unsigned i = 0; i < insn->write_count; i++) {
    struct state *state = state_of(values, insn->writes[i]);
    const bool ran_early = state->early.ancestor == insn;
    uint64_t kept = ~state->old.changed & bits_left_in_place(insn, state->reg);
    if (insn->block || ran_early)
      kept = insn->block ? true_bits(values, insn, i, has_same_inputs) : state->early.true_bits;
    state->old = (struct old_register){.changed = ~kept, .value = &results[i]};
    state->awaits_writer = !insn->block && !ran_early;
    if (insn->block || ran_early)
      state->early.ancestor = NULL;
    results[i].changed = ~kept;
    results[i].memory_changed = values->pending_stores.count;
  }
}

static void step_added(struct old_values *values, const struct insn *insn) {
  for (unsigned i = 0; i < insn->write_count; i++) {
    struct descent descent = descent_of(values->lineage, insn, i);
    if (descent.ancestor && descent.reg != insn->writes[i] && is_followed(values, descent.reg)) {
      struct state *renamed = state_of(values, descent.reg);
      if (renamed->awaits_writer && renamed->old.value->insn == descent.ancestor) {
        renamed->old.holder = insn->writes[i];
        renamed->old.held = true_bits(values, insn, i, false);
        renamed->awaits_writer = false;
      }
    }
    struct state *state = state_of(values, insn->writes[i]);
    descent.true_bits = descent.reg == state->reg ? true_bits(values, insn, i, false) : 0;
    if (!state->old.value) {
      state->old.value = &values->results[insn->id][i];
      state->old.value->changed = state->old.changed;
    }
    const bool is_awaited = state->awaits_writer && state->old.value->insn == descent.ancestor;
    state->early.ancestor = NULL;
    state->awaits_writer &= !is_awaited;
    if (is_awaited) {
      state->old.changed = ~descent.true_bits;
    } else if (descent.ancestor) {
      state->old.changed = UINT64_MAX;
      state->early = descent;
    } else {
      state->old.changed |= ~descent.true_bits;
    }
  }
}

/* A clobbered register has no value in the function that clobbers it. */
static void step_clobbers(struct old_values *values, const struct insn *insn, bool is_old) {
  for (unsigned i = 0; i < values->states.count && is_old; i++) {
    struct state *state = &values->states.items[i];
    if (register_is_hard(state->reg) && insn->call_clobbers >> state->reg & 1)
      *state = (struct state){.reg = state->reg, .old.changed = insn->block ? 0 : UINT64_MAX};
  }
  for (uint64_t rest = is_old ? 0 : insn->call_clobbers; rest; rest &= rest - 1)
    *state_of(values, trailing_zeros(rest)) =
        (struct state){.reg = trailing_zeros(rest), .old.changed = UINT64_MAX};
}

static void toggle_store(struct old_values *values, const struct insn *store) {
  for (unsigned i = 0; i < values->pending_stores.count; i++) {
    if (values->pending_stores.items[i] == store) {
      values->pending_stores.items[i] =
          values->pending_stores.items[--values->pending_stores.count];
      return;
    }
  }
  STACK_PUSH(values->graph->arena, values->pending_stores) = store;
}

void old_values_step(struct old_values *values, const struct insn *insn) {
  const bool is_old = is_lifted(values->lineage, insn);
  const bool follows_holders = values->graph->stage == STAGE_LATE;
  if (follows_holders && insn->block && !is_old)
    forget_holders(values, insn);
  if (is_old)
    step_lifted(values, insn);
  else
    step_added(values, insn);
  if (follows_holders && is_old)
    (insn->block ? forget_holders : find_holder)(values, insn);
  if (insn->call_clobbers)
    step_clobbers(values, insn, is_old);
  if (insn->traits & TRAIT_STORES && !(is_old && insn->block) && !insn_spills(insn)) {
    const struct insn *ancestor = store_ancestor(values->lineage, insn);
    toggle_store(values, ancestor ? ancestor : insn);
  }
}

static bool is_handed_on(const struct old_values *values, const struct state *state) {
  return is_followed(values, state->reg) && state->old.changed;
}

static void merge_state(struct old_values *values, struct timeline *next, struct state state) {
  for (unsigned i = 0; i < next->entry.count; i++)
    if (next->entry.items[i].reg == state.reg)
      return;
  STACK_PUSH(values->graph->arena, next->entry) = (struct state){
      .reg = state.reg,
      .old = next->is_reached ? (struct old_register){.changed = state.old.changed} : state.old};
}

/* Says whether the entry of a block with several ways in has changed. */
static bool flow_into(struct old_values *values, const struct block *block) {
  struct timeline *next = &values->timelines[block->index];
  if (block->predecessor_count == 1) {
    next->entry.count = 0;
    for (unsigned i = 0; i < values->states.count; i++)
      if (is_handed_on(values, &values->states.items[i]))
        STACK_PUSH(values->graph->arena, next->entry) = values->states.items[i];
    return false;
  }
  const unsigned count = next->entry.count;
  bool changed = false;
  for (unsigned i = 0; i < count; i++) {
    struct old_register *known = &next->entry.items[i].old;
    const struct old_register here = state_of(values, next->entry.items[i].reg)->old;
    const uint64_t held = known->holder == here.holder ? known->held & here.held : 0;
    changed |= here.changed & ~known->changed || (known->value && known->value != here.value) ||
               held != known->held;
    *known =
        (struct old_register){known->changed | here.changed,
                              known->value == here.value ? here.value : NULL, held, known->holder};
  }
  for (unsigned i = 0; i < values->states.count; i++)
    if (is_handed_on(values, &values->states.items[i]))
      merge_state(values, next, values->states.items[i]);
  next->is_reached = true;
  return changed || next->entry.count > count;
}

static void visit(struct old_values *values, const struct block *block) {
  const struct timeline *timeline = &values->timelines[block->index];
  old_values_enter(values, block);
  for (unsigned i = 0; i < timeline->insns.count; i++)
    old_values_step(values, timeline->insns.items[i]);
  for (unsigned i = 0; i < values->states.count; i++) {
    const struct state *state = &values->states.items[i];
    if (!is_followed(values, state->reg)) {
      values->grew |= state->old.changed & ~values->registers[state->reg].changed;
      values->registers[state->reg].changed |= state->old.changed;
    }
  }
  for (unsigned i = 0; i < block->successor_count; i++) {
    const struct block *next = block->successors[i]->to;
    values->grew |= flow_into(values, next) && next->index <= block->index;
  }
}

void old_values_solve(struct old_values *values) {
  do {
    values->grew = false;
    for (unsigned b = 0; b < values->graph->block_count; b++)
      visit(values, values->graph->blocks[b]);
  } while (values->grew);
}
