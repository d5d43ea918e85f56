#include "check/machine.h"

#include "check/equality.h"
#include "check/sum.h"
#include "support/bits.h"

/* The most blocks that are run to reach a branch from its compare. */
enum { LEAD_IN_LIMIT = 32 };
/* To run a block costs about as much as to walk through this many. */
enum { STEPS_FOR_A_RUN = 16 };

void machine_init(struct machine *machine, const struct graph *graph, struct arena *arena) {
  machine->graph = graph;
  prover_init(&machine->prover, graph, arena);
  machine->observables.prover = &machine->prover;
}

static void file_clear(struct machine *machine, struct register_file *file) {
  if (file->slot_count < machine->graph->register_count) {
    file->slot_count = machine->graph->register_count + machine->graph->register_count / 4;
    file->slots = ARENA_NEW(machine->prover.terms.arena, struct register_slot, file->slot_count);
  }
  file->written.count = 0;
  file->stamp++;
}

/* The same on both sides, for an insn that both have. */
static struct term *left_by(struct machine *machine, const struct insn *insn, reg_id reg) {
  return term_unknown(&machine->prover.terms, 64, TAG_WRITTEN, term_name(insn->id, reg));
}

static inline struct term *file_get(struct machine *machine, const struct register_file *file,
                                    reg_id reg) {
  const struct register_slot *slot = &file->slots[reg];
  if (slot->stamp != file->stamp)
    return NULL;
  return slot->value ? slot->value : left_by(machine, slot->writer, reg);
}

static inline void file_set(struct machine *machine, struct register_file *file, reg_id reg,
                            struct term *value) {
  if (file->slots[reg].stamp != file->stamp)
    STACK_PUSH(machine->prover.terms.arena, file->written) = reg;
  file->slots[reg] = (struct register_slot){file->stamp, value, NULL};
}

/* Most of what is clobbered is never read, and so needs no term. */
static void clobber(struct machine *machine, enum side side, const struct insn *insn, reg_id reg) {
  file_set(machine, &machine->sides[side], reg, NULL);
  machine->sides[side].slots[reg].writer = insn;
}

void machine_restate(struct machine *machine, reg_id reg, struct term *value) {
  file_set(machine, &machine->entry, reg, value);
  prover_suppose_claim(&machine->prover, value, (struct site){machine->block, reg});
}

struct term *machine_read(struct machine *machine, enum side side, reg_id reg) {
  struct term *value = file_get(machine, &machine->sides[side], reg);
  if (!value)
    value = file_get(machine, &machine->entry, reg);
  if (value)
    return value;
  value = file_get(machine, &machine->earlier, reg);
  if (!value)
    value = term_unknown(&machine->prover.terms, 64, TAG_AT_ENTRY, reg);
  machine_restate(machine, reg, value);
  return value;
}

void machine_write(struct machine *machine, enum side side, reg_id reg, struct term *value) {
  file_set(machine, &machine->sides[side], reg, value);
}

bool machine_has_written(const struct machine *machine, enum side side, reg_id reg) {
  return machine->sides[side].slots[reg].stamp == machine->sides[side].stamp;
}

static struct term *read_flags(struct machine *machine, const struct expr *condition,
                               struct term *flags, struct term *zero) {
  struct terms *terms = &machine->prover.terms;
  const struct flag_mode *modes = machine->graph->flag_modes;
  const unsigned read_as = condition->operand[0]->flag_mode;
  if (term_is(flags, EXPR_COMPARE) && term_is(zero, EXPR_CONST) && !zero->key.value) {
    const struct flag_mode *set_as = &modes[flags->key.value];
    if ((set_as->readable_as & single_bit(read_as)) &&
        (set_as->conditions & modes[read_as].conditions & condition_bit(condition->code)))
      return term_condition(terms, condition->code, flags->key.operand[0], flags->key.operand[1]);
  }
  zero = term_resize(terms, EXPR_ZERO_EXTEND, zero, 64);
  return term_intern(
      terms,
      &(struct term_key){
          EXPR_OTHER, TAG_FLAG_READING, 1, 2, condition->code << 8 | read_as, {flags, zero}});
}

static bool may_trap(const struct expr *expr) {
  if (expr->code < EXPR_DIV || expr->code > EXPR_UMOD)
    return expr->code == EXPR_MEM;
  const struct expr *divisor = expr->operand[1];
  return divisor->code != EXPR_CONST || !divisor->value || divisor->value == low_mask(expr->width);
}

/* The condition under which one arm of a choice is evaluated. */
static struct term *arm_guard(struct terms *terms, struct term *outer, struct term *condition,
                              bool holds) {
  struct term *guard = term_truth(terms, condition);
  guard = holds ? guard : term_not(terms, guard);
  return outer ? term_intern(terms, &(struct term_key){EXPR_AND, TAG_NONE, 1, 2, 0, {outer, guard}})
               : guard;
}

static struct term *evaluate(struct machine *machine, enum side side, const struct expr *expr,
                             struct term *guard) {
  struct terms *terms = &machine->prover.terms;
  if (expr_location(expr) != NO_REGISTER)
    return term_truncate(terms, machine_read(machine, side, expr->reg), expr->width);
  struct term *operands[EXPR_MAX_OPERANDS] = {NULL};
  for (unsigned i = 0; i < expr->operand_count; i++) {
    const bool is_arm = expr->code == EXPR_IF_THEN_ELSE && i > 0;
    operands[i] = evaluate(machine, side, expr->operand[i],
                           is_arm ? arm_guard(terms, guard, operands[0], i == 1) : guard);
  }
  if (may_trap(expr)) {
    struct risk risk = {expr->code, expr->width, {operands[0], operands[1]}, guard, 0};
    observables_risk(&machine->observables, side, &risk);
    operands[0] = risk.operand[0];
    operands[1] = risk.operand[1];
  }
  if (expr->code == EXPR_MEM)
    return observables_load(&machine->observables, side, operands[0], expr->width);
  if (operands[1] && expr_is_condition(expr->code) && expr->operand[0]->flag_mode)
    return term_resize(terms, EXPR_ZERO_EXTEND, read_flags(machine, expr, operands[0], operands[1]),
                       expr->width);
  return term_of_operator(terms, expr, operands);
}

struct term *machine_evaluate(struct machine *machine, enum side side, const struct expr *expr) {
  return evaluate(machine, side, expr, NULL);
}

static void set_low_bits(struct machine *machine, enum side side, const struct insn *insn,
                         reg_id reg, struct term *value) {
  if (value->key.width < 64)
    value = term_insert(&machine->prover.terms, left_by(machine, insn, reg), value);
  machine_write(machine, side, reg, value);
}

static void step_opaque(struct machine *machine, enum side side, const struct insn *insn) {
  struct terms *terms = &machine->prover.terms;
  const struct graph *graph = machine->graph;
  /* A renamed copy is the same insn, with the same results under other names. */
  const struct insn *original = insn->copy_of ? insn->copy_of : insn;
  for (unsigned i = 0; i < insn->read_count; i++) {
    const reg_id reg = insn->reads[i];
    const unsigned width = opaque_read_width(graph, original, i);
    struct term *input = term_truncate(terms, machine_read(machine, side, reg), width ? width : 64);
    observables_event(&machine->observables, side,
                      (struct event){EVENT_INPUT, original->id, NULL, input});
  }
  observables_event(&machine->observables, side,
                    (struct event){EVENT_OPAQUE, original->id, NULL, NULL});
  for (uint64_t rest = insn->call_clobbers; rest; rest &= rest - 1)
    clobber(machine, side, original, trailing_zeros(rest));
  for (unsigned i = 0; i < insn->write_count; i++) {
    if (insn->writes[i] == original->writes[i])
      clobber(machine, side, original, insn->writes[i]);
    else
      machine_write(machine, side, insn->writes[i],
                    left_by(machine, original, original->writes[i]));
  }
  for (unsigned i = 0; i < insn->abi_extension_count; i++) {
    const struct abi_extension *abi = &insn->abi_extensions[i];
    struct term *narrow = term_truncate(terms, left_by(machine, insn, abi->reg), abi->width);
    set_low_bits(machine, side, insn, abi->reg,
                 term_resize(terms, abi->is_signed ? EXPR_SIGN_EXTEND : EXPR_ZERO_EXTEND, narrow,
                             graph->word_width));
  }
}

/* The term that the old code gave the same register, if an added insn computes that in another way.
 */
static struct term *recomputed(struct machine *machine, const struct expr *target,
                               struct term *value) {
  for (unsigned i = machine->next_result; i < machine->results.count; i++) {
    const struct result *old = &machine->results.items[i];
    struct sum sum;
    if (old->value == value)
      break;
    if (expr_equal(old->effect->target, target) && !target->flag_mode &&
        (machine->observables.compares_addresses
             ? prove_equal(&machine->prover, old->value, value, UINT64_MAX)
             : sum_of_difference(&sum, old->value, value, target->width) && !sum.count &&
                   !sum.constant))
      return old->value;
  }
  return value;
}

/* Where a kept insn plainly computes what it did, the new side goes on with the old term. That
 * leaves the rest of the block with nothing to prove. */
static struct term *rejoin(struct machine *machine, enum side side, const struct effect *effect,
                           struct term *value) {
  if (side == SIDE_OLD) {
    STACK_PUSH(machine->prover.terms.arena, machine->results) = (struct result){effect, value};
    return value;
  }
  for (unsigned i = machine->next_result; i < machine->results.count; i++) {
    const struct result *old = &machine->results.items[i];
    if (old->effect != effect)
      continue;
    machine->next_result = i + 1;
    if (!plainly_equal(&machine->prover, old->value, value, UINT64_MAX))
      return value;
    old->value->shared = true;
    return old->value;
  }
  return recomputed(machine, effect->target, value);
}

/* Likewise where a new insn is said to give an old one's result, and is proved to. A product or a
 * quotient further on would hide that from the search. */
static struct term *rejoin_as(struct machine *machine, const struct effect *old,
                              struct term *value) {
  for (unsigned i = machine->next_result; i < machine->results.count; i++) {
    struct term *result = machine->results.items[i].value;
    if (machine->results.items[i].effect == old &&
        prove_equal(&machine->prover, result, value, UINT64_MAX)) {
      result->shared = true;
      return result;
    }
  }
  return value;
}

static void perform(struct machine *machine, enum side side, const struct insn *insn,
                    const struct effect *effect, struct term *address, struct term *value) {
  const struct expr *target = effect->target;
  switch (expr_is_slot(target) ? EFFECT_SET : effect->kind) {
  case EFFECT_SET:
    if (side == SIDE_NEW && !insn->block && insn->stands_for)
      value = rejoin_as(machine, insn_set_of(insn->stands_for, target->reg), value);
    set_low_bits(machine, side, insn, target->reg, rejoin(machine, side, effect, value));
    break;
  case EFFECT_CLOBBER:
    clobber(machine, side, insn, target->reg);
    break;
  case EFFECT_STORE:
    if (side == SIDE_NEW) /* Those of one insn are judged together. */
      break;
    observables_event(&machine->observables, side, (struct event){EVENT_STORE, 0, address, value});
    observables_risk(&machine->observables, side,
                     &(struct risk){EXPR_MEM, target->width, {address}, NULL, 0});
    break;
  case EFFECT_BRANCH:
    value = term_truth(&machine->prover.terms, value);
    if (side == SIDE_OLD)
      machine->branch_condition = value;
    observables_event(&machine->observables, side,
                      (struct event){EVENT_BRANCH, target->value, NULL, value});
    break;
  }
}

/* Supposed of the old code, and asked of the new. */
static void rule_out_overflow(struct machine *machine, enum side side, const struct expr *sum,
                              struct term *value) {
  struct terms *terms = &machine->prover.terms;
  struct term *exact = value;
  if (sum->width < 64) {
    struct term *operands[EXPR_MAX_OPERANDS] = {NULL};
    for (unsigned i = 0; i < sum->operand_count; i++)
      operands[i] = term_resize(terms, EXPR_SIGN_EXTEND,
                                machine_evaluate(machine, side, sum->operand[i]), 64);
    struct expr wide = *sum;
    wide.width = 64;
    exact = term_of_operator(terms, &wide, operands);
  }
  struct term *word =
      term_resize(terms, EXPR_SIGN_EXTEND, term_truncate(terms, value, WORD_BITS), 64);
  struct term *fits = term_condition(terms, EXPR_EQ, exact, word);
  if (side == SIDE_OLD)
    prover_suppose(&machine->prover, fits);
  else if (!prove_equal(&machine->prover, fits, term_const(terms, 1, 1), 1))
    observables_fail(&machine->observables, "an insn that is said not to overflow may");
}

static void step(struct machine *machine, enum side side, const struct insn *insn) {
  if (insn->opaque) {
    step_opaque(machine, side, insn);
    return;
  }
  struct term *addresses[INSN_MAX_EFFECTS] = {NULL};
  struct term *values[INSN_MAX_EFFECTS] = {NULL};
  for (unsigned i = 0; i < insn->effect_count; i++) {
    const struct effect *effect = &insn->effects[i];
    if (effect->kind == EFFECT_STORE)
      addresses[i] = machine_evaluate(machine, side, effect->target->operand[0]);
    if (effect->kind != EFFECT_CLOBBER)
      values[i] = machine_evaluate(machine, side, effect->value);
  }
  if (insn->never_overflows)
    rule_out_overflow(machine, side, insn->effects[0].value, values[0]);
  struct event stores[INSN_MAX_EFFECTS];
  unsigned store_count = 0;
  for (unsigned i = 0; i < insn->effect_count; i++) {
    perform(machine, side, insn, &insn->effects[i], addresses[i], values[i]);
    if (addresses[i] && !expr_is_slot(insn->effects[i].target))
      stores[store_count++] = (struct event){EVENT_STORE, 0, addresses[i], values[i]};
  }
  if (side == SIDE_NEW && store_count)
    observables_new_stores(&machine->observables, stores, store_count);
}

void machine_run_old(struct machine *machine) {
  for (const struct insn *insn = machine->block->first; insn; insn = insn->next)
    step(machine, SIDE_OLD, insn);
  machine->prover.terms.old_count = machine->prover.terms.all.count;
}

void machine_step_new(struct machine *machine, const struct insn *insn) {
  if (!machine->observables.failure)
    step(machine, SIDE_NEW, insn);
}

void machine_never_take(struct machine *machine, const struct flow_edge *edge) {
  const struct insn *branch = edge->from->last;
  const bool is_two_way = edge->from->successor_count == 2 &&
                          (edge->kind == EDGE_TAKEN || edge->kind == EDGE_NOT_TAKEN);
  if (!is_two_way || !branch || !branch->effect_count || branch->effects[0].kind != EFFECT_BRANCH) {
    observables_fail(&machine->observables, "an edge is removed that no branch decides");
    return;
  }
  perform(machine, SIDE_NEW, branch, branch->effects, NULL,
          term_const(&machine->prover.terms, 1, edge->kind == EDGE_NOT_TAKEN));
}

void machine_take(struct machine *machine, const struct flow_edge *edge) {
  struct term *condition = machine->branch_condition;
  if (condition && edge->kind == EDGE_TAKEN)
    prover_suppose(&machine->prover, condition);
  if (condition && edge->kind == EDGE_NOT_TAKEN)
    prover_suppose(&machine->prover, term_not(&machine->prover.terms, condition));
}

struct machine_mark machine_mark(const struct machine *machine) {
  return (struct machine_mark){machine->prover.hypotheses.count, machine->entry.written.count};
}

void machine_back_to(struct machine *machine, struct machine_mark mark) {
  struct register_file *entry = &machine->entry;
  prover_retract(&machine->prover, mark.hypothesis_count);
  while (entry->written.count > mark.entry_count)
    entry->slots[entry->written.items[--entry->written.count]].stamp = 0;
}

static reg_id flags_read_from_entry(const struct graph *graph, const struct block *block) {
  for (const struct insn *insn = block->last; insn; insn = insn->previous)
    for (unsigned i = 0; i < insn->read_count; i++)
      if (graph->registers[insn->reads[i]].kind == REGISTER_FLAGS &&
          !insn_writer_before(insn, insn->reads[i]))
        return insn->reads[i];
  return NO_REGISTER;
}

static void find_lead_in(struct machine *machine, const struct block *block) {
  const reg_id flags = flags_read_from_entry(machine->graph, block);
  while (flags != NO_REGISTER && block->index > 0 && block->predecessor_count == 1 &&
         machine->lead_in.count < LEAD_IN_LIMIT) {
    block = block->predecessors[0]->from;
    STACK_PUSH(machine->prover.terms.arena, machine->lead_in) = block;
    if (block_writes_register(block, flags))
      return;
  }
  machine->lead_in.count = 0;
}

static void stand_at(struct machine *machine, const struct block *block) {
  machine->block = block;
  machine->steps_left -= STEPS_FOR_A_RUN;
  machine->branch_condition = NULL;
  machine->results.count = machine->next_result = 0;
  file_clear(machine, &machine->entry);
  file_clear(machine, &machine->sides[SIDE_OLD]);
  file_clear(machine, &machine->sides[SIDE_NEW]);
  observables_align(&machine->observables);
}

void machine_enter(struct machine *machine, const struct block *block, enum effort effort,
                   bool thorough) {
  prover_restart(&machine->prover, effort, thorough ? EFFORT_SEARCH : EFFORT_PATH);
  observables_clear(&machine->observables);
  file_clear(machine, &machine->earlier);
  machine->lead_in.count = 0;
  if (thorough)
    find_lead_in(machine, block);
  for (unsigned i = machine->lead_in.count; i-- > 0;) {
    stand_at(machine, machine->lead_in.items[i]);
    machine_run_old(machine);
    machine_take(machine, (i ? machine->lead_in.items[i - 1] : block)->predecessors[0]);
    const struct register_file *left = &machine->sides[SIDE_OLD];
    for (unsigned j = 0; j < left->written.count; j++)
      file_set(machine, &machine->earlier, left->written.items[j],
               file_get(machine, left, left->written.items[j]));
  }
  stand_at(machine, block);
}
