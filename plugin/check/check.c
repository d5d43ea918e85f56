/* The old function and the new are run in step, and at each block's entry every register of the
 * new one stands in one of three relations to the old:
 *
 *   replaced    it is whatever the edit's invariants there say
 *   changed   it keeps some bits: at least those that an invariant keeps, or else the demanded ones
 *   otherwise   it is the same, or nothing will read it
 *
 * A block is proved by showing that, from this relation, both forms of it have the same observable
 * effects and reach the relation at each successor. That may change more registers, and so call for
 * more blocks to be proved. A block that is left out has the same code and the same inputs. */
#include "check/check.h"

#include <stdio.h>

#include "analysis/facts.h"
#include "check/frames.h"
#include "check/induction.h"
#include "check/invariants.h"
#include "check/layout.h"
#include "check/motion.h"
#include "check/reach.h"
#include "check/revision.h"
#include "support/bits.h"

enum { REASON_SIZE = 160 };

/* Steps of a walk over blocks: for each edit, and for the whole function. */
enum { STEPS_PER_EDIT = 512, STEPS_PER_BLOCK = 64, STEPS_FOR_ANY_FUNCTION = 1 << 16 };

const char PROOF_TOO_LONG[] = "the proof would take too long";

struct changed_register {
  reg_id reg;
  uint64_t kept;
};

struct block_state {
  unsigned round; /* The rest holds for this edit alone. */
  bool queued;
  bool must_run; /* It is revised or has an invariant, or leads to an invariant. */
  const struct revision *revision;
  STACK(const struct invariant *) invariants;
  STACK(struct changed_register) changed;
};

struct checker {
  const struct graph *graph;
  struct host *host;
  const struct edit *edit;
  struct arena *arena; /* This and all that lives in it wait for the first edit. */
  struct machine *machine;
  struct induction *induction;
  struct reach *reach;
  struct block_state *states;
  uint64_t *saved_registers; /* By block. */
  STACK(const struct block *) queue;
  unsigned round;
  bool exacting; /* A changed register keeps every bit that it can be shown to. */
  char reason[REASON_SIZE];
};

struct checker *checker_create(const struct graph *graph, struct host *host) {
  struct checker *checker = ARENA_NEW(graph->lasting, struct checker, 1);
  checker->graph = graph;
  checker->host = host;
  return checker;
}

void checker_destroy(struct checker *checker) {
  if (checker->arena)
    arena_destroy(checker->arena);
  checker->arena = NULL;
}

static void start(struct checker *checker) {
  struct arena *arena = checker->arena = arena_create();
  checker->machine = ARENA_NEW(arena, struct machine, 1);
  machine_init(checker->machine, checker->graph, arena);
  checker->induction = induction_create(checker->machine, arena);
  checker->machine->steps_left =
      STEPS_FOR_ANY_FUNCTION + (long)STEPS_PER_BLOCK * checker->graph->block_count;
  checker->reach = reach_create(checker->graph, arena, &checker->machine->steps_left);
  checker->saved_registers = ARENA_NEW(arena, uint64_t, checker->graph->block_count);
  checker->states = ARENA_NEW(arena, struct block_state, checker->graph->block_count);
}

static const char *refuse(struct checker *checker, const struct block *block, const char *reason) {
  (void)snprintf(checker->reason, REASON_SIZE, "in block %u, %s", block->index, reason);
  return checker->reason;
}

static const char *refuse_register(struct checker *checker, struct site site, const char *reason) {
  (void)snprintf(checker->reason, REASON_SIZE, "register %u at the entry to block %u: %s", site.reg,
                 site.block->index, reason);
  return checker->reason;
}

static struct block_state *state_of(struct checker *checker, const struct block *block) {
  struct block_state *state = &checker->states[block->index];
  if (state->round != checker->round) {
    state->round = checker->round;
    state->queued = state->must_run = false;
    state->revision = NULL;
    state->invariants.count = state->changed.count = 0;
  }
  return state;
}

static struct block_state *enqueue(struct checker *checker, const struct block *block) {
  struct block_state *state = state_of(checker, block);
  if (!state->queued)
    STACK_PUSH(checker->arena, checker->queue) = block;
  state->queued = true;
  return state;
}

static struct invariants invariants_at(struct checker *checker, const struct block *block) {
  const struct block_state *state = state_of(checker, block);
  return (struct invariants){state->invariants.items, state->invariants.count};
}

static struct changed_register *find_changed(const struct block_state *state, reg_id reg) {
  for (unsigned i = 0; i < state->changed.count; i++)
    if (state->changed.items[i].reg == reg)
      return &state->changed.items[i];
  return NULL;
}

static void note_changed(struct checker *checker, struct site site, uint64_t kept) {
  struct block_state *state = state_of(checker, site.block);
  struct changed_register *known = find_changed(state, site.reg);
  if (known && !(known->kept & ~kept))
    return;
  if (known)
    known->kept &= kept;
  else
    STACK_PUSH(checker->arena, state->changed) = (struct changed_register){site.reg, kept};
  enqueue(checker, site.block);
}

static uint64_t existing_bits(const struct graph *graph, reg_id reg) {
  return graph->registers[reg].kind == REGISTER_FLAGS ? UINT64_MAX : low_mask(graph->word_width);
}

static uint64_t needed_bits(struct checker *checker, struct site site) {
  const uint64_t stated = invariants_keep(invariants_at(checker, site.block), site.reg);
  return (stated ? stated : demand_at_entry(site.block, site.reg)) &
         existing_bits(checker->graph, site.reg);
}

/* Gives the new side's registers their values at the entry. */
static void relate(struct checker *checker, const struct block *block) {
  struct machine *machine = checker->machine;
  struct terms *terms = &machine->prover.terms;
  const struct block_state *state = state_of(checker, block);
  for (unsigned i = 0; i < state->changed.count; i++) {
    const reg_id reg = state->changed.items[i].reg;
    struct term *old = machine_read(machine, SIDE_OLD, reg);
    machine_write(machine, SIDE_NEW, reg,
                  term_blend(terms, state->changed.items[i].kept, old,
                             term_unknown(terms, 64, TAG_CHANGED, reg)));
  }
  invariants_suppose(machine, invariants_at(checker, block));
}

static uint64_t provably_equal_bits(struct prover *prover, struct term *a, struct term *b) {
  unsigned width = 64;
  while (width >= 8 && !prove_equal(prover, a, b, low_mask(width)))
    width /= 2;
  uint64_t equal = width >= 8 ? low_mask(width) : 0;
  for (uint64_t rest = ~equal; rest; rest &= rest - 1)
    if (plainly_equal(prover, a, b, rest & -rest))
      equal |= rest & -rest;
  return equal;
}

static const char *hand_over_register(struct checker *checker, struct site site) {
  struct machine *machine = checker->machine;
  struct prover *prover = &machine->prover;
  struct term *before = machine_read(machine, SIDE_OLD, site.reg);
  struct term *after = machine_read(machine, SIDE_NEW, site.reg);
  if (before == after || invariants_replace(invariants_at(checker, site.block), site.reg) ||
      !reach_may_read(checker->reach, site.block, site.reg))
    return NULL;
  const uint64_t all = existing_bits(checker->graph, site.reg);
  uint64_t kept = needed_bits(checker, site);
  if (!plainly_equal(prover, before, after, kept) &&
      !reach_does_read(checker->reach, site.block, site.reg))
    return NULL;
  if (!prove_equal(prover, before, after, kept))
    return refuse_register(checker, site, "demanded bits may change");
  if (checker->exacting)
    kept |= provably_equal_bits(prover, before, after);
  else if (kept && plainly_equal(prover, before, after, all))
    kept = all;
  if (all & ~kept)
    note_changed(checker, site, kept);
  return NULL;
}

static const char *hand_over(struct checker *checker, const struct block *to) {
  struct machine *machine = checker->machine;
  for (enum side side = SIDE_OLD; side < SIDE_COUNT; side++) {
    const struct register_file *file = &machine->sides[side];
    for (unsigned i = 0; i < file->written.count; i++) {
      const reg_id reg = file->written.items[i];
      if ((register_is_hard(reg) && !reach_may_read(checker->reach, to, reg)) ||
          (side == SIDE_NEW && machine_has_written(machine, SIDE_OLD, reg)))
        continue;
      const char *reason = hand_over_register(checker, (struct site){to, reg});
      if (reason)
        return reason;
    }
  }
  const struct block_state *state = state_of(checker, to);
  for (unsigned i = 0; i < state->invariants.count; i++) {
    if (!invariant_prove(machine, state->invariants.items[i])) {
      (void)snprintf(checker->reason, REASON_SIZE,
                     "invariant %u of block %u may not hold on the way from block %u", i, to->index,
                     machine->block->index);
      return checker->reason;
    }
  }
  return NULL;
}

static const char *run_block(struct checker *checker, const struct block *block, bool thorough) {
  struct machine *machine = checker->machine;
  const struct revision *revision = state_of(checker, block)->revision;
  machine_enter(machine, block, EFFORT_LOCAL, thorough);
  relate(checker, block);
  /* What an invariant computes is no precedent for the new code. */
  observables_align(&machine->observables);
  machine_run_old(machine);
  if (revision)
    for (unsigned i = 0; i < revision->count; i++)
      machine_step_new(machine, revision->insns[i]);
  else
    for (const struct insn *insn = block->first; insn; insn = insn->next)
      machine_step_new(machine, insn);
  const struct flow_edge *removed = edit_removed_edge(checker->edit, block);
  if (removed)
    machine_never_take(machine, removed);
  const char *reason = observables_verdict(&machine->observables);
  if (reason)
    return refuse(checker, block, reason);
  for (unsigned i = 0; i < block->successor_count && !reason; i++) {
    if (block->successors[i] == removed)
      continue;
    const struct machine_mark mark = machine_mark(machine);
    machine_take(machine, block->successors[i]);
    reason = hand_over(checker, block->successors[i]->to);
    machine_back_to(machine, mark);
  }
  return reason;
}

static bool reads_changed(const struct block *block, const struct block_state *state) {
  for (const struct insn *insn = block->first; insn; insn = insn->next)
    for (unsigned i = 0; i < insn->read_count; i++)
      if (find_changed(state, insn->reads[i]))
        return true;
  return false;
}

/* For a block whose two forms compute the same, since neither reads a changed register. */
static const char *pass_through(struct checker *checker, const struct block *block) {
  const struct block_state *state = state_of(checker, block);
  for (unsigned i = 0; i < state->changed.count; i++) {
    const reg_id reg = state->changed.items[i].reg;
    if (block_writes_register(block, reg))
      continue;
    const uint64_t kept = state->changed.items[i].kept;
    for (unsigned j = 0; j < block->successor_count; j++) {
      const struct site next = {block->successors[j]->to, reg};
      if (!reach_may_read(checker->reach, next.block, reg))
        continue;
      if (needed_bits(checker, next) & ~kept)
        return refuse_register(checker, next, "more is demanded than in the block before");
      note_changed(checker, next, kept);
    }
  }
  return NULL;
}

static bool is_among(const struct invariant *invariant, struct invariants others) {
  for (unsigned i = 0; i < others.count; i++)
    if (expr_equal(others.items[i]->after, invariant->after) &&
        expr_equal(others.items[i]->before, invariant->before))
      return true;
  return false;
}

static bool names_part_of(const struct insn *insn, const struct expr *expr, bool by_reading) {
  for (unsigned i = 0; i < insn->read_count && by_reading; i++)
    if (expr_reads(expr, insn->reads[i]))
      return true;
  for (unsigned i = 0; i < expr->operand_count; i++)
    if (names_part_of(insn, expr->operand[i], false))
      return true;
  return expr_location(expr) != NO_REGISTER && insn_writes(insn, expr->reg);
}

/* Whether the block has the same invariants as each successor, and no bearing on them. */
static bool carries_invariants(struct checker *checker, const struct block *block) {
  const struct block_state *state = state_of(checker, block);
  const struct invariants own = invariants_at(checker, block);
  if (state->revision || state->changed.count || !own.count ||
      edit_removed_edge(checker->edit, block))
    return false;
  for (unsigned s = 0; s < block->successor_count; s++) {
    const struct invariants next = invariants_at(checker, block->successors[s]->to);
    for (unsigned i = 0; i < own.count; i++)
      if (next.count != own.count || !is_among(own.items[i], next) || !is_among(next.items[i], own))
        return false;
  }
  for (const struct insn *insn = block->first; insn; insn = insn->next)
    for (unsigned i = 0; i < own.count; i++)
      if (names_part_of(insn, own.items[i]->after, true) ||
          names_part_of(insn, own.items[i]->before, false) ||
          (insn_may_write_memory(insn) && expr_loads(own.items[i]->before)))
        return false;
  return true;
}

static const char *prove_block(struct checker *checker, const struct block *block) {
  struct block_state *state = state_of(checker, block);
  state->queued = false;
  checker->machine->steps_left -= 1 + block->successor_count;
  if (checker->machine->steps_left < 0)
    return PROOF_TOO_LONG;
  if (!state->must_run && !reads_changed(block, state))
    return pass_through(checker, block);
  if (carries_invariants(checker, block))
    return NULL;
  const bool is_easy = !checker->exacting && !run_block(checker, block, false);
  return is_easy ? NULL : run_block(checker, block, true);
}

static const char *take_in(struct checker *checker, const struct edit *edit) {
  for (unsigned i = 0; i < edit->revision_count; i++) {
    const struct revision *revision = &edit->revisions[i];
    const char *reason = ill_formed(edit, revision, checker->reach);
    if (reason)
      return refuse(checker, revision->block, reason);
    struct block_state *state = enqueue(checker, revision->block);
    state->revision = revision;
    state->must_run = true;
  }
  for (unsigned i = 0; i < edit->removed_edge_count; i++)
    enqueue(checker, edit->removed_edges[i]->from)->must_run = true;
  for (unsigned i = 0; i < edit->invariant_count; i++) {
    const struct invariant *invariant = &edit->invariants[i];
    if (!invariant_is_well_formed(invariant))
      return refuse(checker, invariant->block, "an invariant is ill formed");
    struct block_state *state = enqueue(checker, invariant->block);
    STACK_PUSH(checker->arena, state->invariants) = invariant;
    state->must_run = true;
    for (unsigned j = 0; j < invariant->block->predecessor_count; j++)
      enqueue(checker, invariant->block->predecessors[j]->from)->must_run = true;
  }
  return NULL;
}

static const char *prove_edit(struct checker *checker, const struct edit *edit, bool exacting) {
  checker->round++;
  checker->exacting = checker->machine->observables.compares_addresses = exacting;
  checker->queue.count = 0;
  checker->machine->prover.leaned_on.count = 0;
  const char *reason = take_in(checker, edit);
  for (unsigned i = 0; i < checker->queue.count && !reason; i++)
    reason = prove_block(checker, checker->queue.items[i]);
  return reason;
}

static const char *prove_rewrite(struct checker *checker, const struct edit *edit) {
  const char *reason = prove_edit(checker, edit, false) ? prove_edit(checker, edit, true) : NULL;
  struct site unproved;
  checker->machine->observables.compares_addresses = false;
  if (!reason && !induction_prove(checker->induction, &unproved))
    reason = refuse_register(checker, unproved, "its fact does not follow from those before it");
  return reason;
}

static long *take_up(struct checker *checker, const struct edit *edit) {
  if (!checker->arena)
    start(checker);
  long *steps_left = &checker->machine->steps_left;
  *steps_left = (*steps_left > 0 ? *steps_left : 0) + STEPS_PER_EDIT;
  checker->edit = edit;
  reach_see_edit(checker->reach, edit);
  return steps_left;
}

const char *check_edit(struct checker *checker, const struct edit *edit) {
  long *steps_left = take_up(checker, edit);
  const char *reason = check_preserved_writes(edit, checker->saved_registers, steps_left);
  if (!reason)
    reason = edit_is_motion(edit) ? check_motion(edit, checker->reach, checker->host)
                                  : prove_rewrite(checker, edit);
  return reason && *steps_left < 0 ? PROOF_TOO_LONG : reason;
}

const char *check_layout(struct checker *checker, const struct code_layout *old,
                         const struct code_layout *next) {
  static const struct edit no_change;
  const char *reason = check_ways(old, next, checker->graph->lasting);
  for (const struct layout_block *from = next->blocks; !reason && from < next->blocks + next->count;
       from++) {
    if (!(from->onward && from->onward->is_decided) && !(from->target && from->target->is_decided))
      continue;
    const long *steps_left = take_up(checker, &no_change);
    reason = check_decisions(checker->machine, checker->induction, checker->reach, from);
    reason = reason && *steps_left < 0 ? PROOF_TOO_LONG : reason;
  }
  return reason;
}
