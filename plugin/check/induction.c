#include "check/induction.h"

struct premise {
  struct theorem *theorem;
  unsigned edition;
};

struct source {
  const struct block *block;
  unsigned version;
};

struct theorem {
  struct site site;
  struct theorem *next; /* Of the same block. */
  struct claim claim;
  unsigned edition; /* Grows whenever the claim changes. */
  unsigned read_round, queued_round;

  /* The step, if there is one: the claim follows from these claims and these blocks' code. */
  bool has_step;
  STACK(struct premise) premises;
  STACK(struct source) sources;
};

struct induction {
  struct arena *arena;
  struct machine *machine;
  struct theorem **by_block;
  STACK(struct theorem *) queue;
  unsigned round;
};

struct induction *induction_create(struct machine *machine, struct arena *arena) {
  struct induction *induction = ARENA_NEW(arena, struct induction, 1);
  induction->arena = arena;
  induction->machine = machine;
  induction->by_block = ARENA_NEW(arena, struct theorem *, machine->graph->block_count);
  return induction;
}

static bool claim_implies(const struct claim *strong, const struct claim *weak) {
  return bounds_within(strong->whole, weak->whole) && bounds_within(strong->word, weak->word);
}

static struct theorem *reread(struct induction *induction, struct theorem *theorem) {
  if (theorem->read_round == induction->round)
    return theorem;
  theorem->read_round = induction->round;
  const struct claim claim = claim_at(induction->machine->graph, theorem->site);
  if (!claim_implies(&claim, &theorem->claim) || !claim_implies(&theorem->claim, &claim)) {
    theorem->edition++;
    theorem->has_step = false;
  }
  theorem->claim = claim;
  return theorem;
}

static struct theorem *theorem_at(struct induction *induction, struct site site) {
  struct theorem **first = &induction->by_block[site.block->index];
  struct theorem *theorem = *first;
  while (theorem && theorem->site.reg != site.reg)
    theorem = theorem->next;
  if (!theorem) {
    theorem = ARENA_NEW(induction->arena, struct theorem, 1);
    theorem->site = site;
    theorem->next = *first;
    *first = theorem;
  }
  return reread(induction, theorem);
}

static void enqueue(struct induction *induction, struct theorem *theorem) {
  if (theorem->queued_round != induction->round)
    STACK_PUSH(induction->arena, induction->queue) = theorem;
  theorem->queued_round = induction->round;
}

static bool step_stands(struct induction *induction, const struct theorem *theorem) {
  for (unsigned i = 0; i < theorem->sources.count; i++)
    if (theorem->sources.items[i].block->version != theorem->sources.items[i].version)
      return false;
  for (unsigned i = 0; i < theorem->premises.count; i++) {
    const struct premise *premise = &theorem->premises.items[i];
    if (reread(induction, premise->theorem)->edition != premise->edition)
      return false;
  }
  return theorem->has_step;
}

static void add_premise(struct induction *induction, struct theorem *theorem, struct site site) {
  struct theorem *premise = theorem_at(induction, site);
  const unsigned count = theorem->premises.count;
  if (!count || theorem->premises.items[count - 1].theorem != premise)
    STACK_PUSH(induction->arena, theorem->premises) = (struct premise){premise, premise->edition};
}

static void add_source(struct induction *induction, struct theorem *theorem,
                       const struct block *block) {
  STACK_PUSH(induction->arena, theorem->sources) = (struct source){block, block->version};
}

static bool passes_through(struct induction *induction, struct theorem *theorem,
                           const struct block *block) {
  const struct site earlier = {block, theorem->site.reg};
  const struct claim claim = claim_at(induction->machine->graph, earlier);
  if (!claim_implies(&claim, &theorem->claim) || block_writes_register(block, earlier.reg))
    return false;
  add_premise(induction, theorem, earlier);
  return true;
}

static bool follows(struct induction *induction, struct theorem *theorem,
                    const struct flow_edge *edge, bool thorough) {
  struct machine *machine = induction->machine;
  struct prover *prover = &machine->prover;
  prover->leaned_on.count = 0;
  machine_enter(machine, edge->from, EFFORT_LOCAL, thorough);
  machine_run_old(machine);
  machine_take(machine, edge);
  struct term *value = machine_read(machine, SIDE_OLD, theorem->site.reg);
  if (!prove_within(prover, term_truncate(&prover->terms, value, WORD_BITS), theorem->claim.word) ||
      !prove_within(prover, value, theorem->claim.whole))
    return false;
  for (unsigned i = 0; i < prover->leaned_on.count; i++)
    add_premise(induction, theorem, prover->leaned_on.items[i]);
  for (unsigned i = 0; i < machine->lead_in.count; i++)
    add_source(induction, theorem, machine->lead_in.items[i]);
  return true;
}

static bool find_step(struct induction *induction, struct theorem *theorem) {
  const struct block *block = theorem->site.block;
  const struct claim nothing = {bounds_any(64), bounds_any(WORD_BITS)};
  theorem->premises.count = theorem->sources.count = 0;
  if (claim_implies(&nothing, &theorem->claim))
    return true;
  for (unsigned i = 0; i < block->predecessor_count; i++) {
    const struct flow_edge *edge = block->predecessors[i];
    add_source(induction, theorem, edge->from);
    if (!passes_through(induction, theorem, edge->from) &&
        !follows(induction, theorem, edge, false) && !follows(induction, theorem, edge, true))
      return false;
  }
  return block->index > 0;
}

bool induction_prove(struct induction *induction, struct site *unproved) {
  const struct prover *prover = &induction->machine->prover;
  induction->round++;
  induction->queue.count = 0;
  for (unsigned i = 0; i < prover->leaned_on.count; i++)
    enqueue(induction, theorem_at(induction, prover->leaned_on.items[i]));
  while (induction->queue.count) {
    struct theorem *theorem = induction->queue.items[--induction->queue.count];
    induction->machine->steps_left -= 1 + theorem->premises.count;
    const bool gives_up = induction->machine->steps_left < 0;
    if (!gives_up)
      theorem->has_step = step_stands(induction, theorem) || find_step(induction, theorem);
    if (gives_up || !theorem->has_step) {
      *unproved = theorem->site;
      return false;
    }
    for (unsigned i = 0; i < theorem->premises.count; i++)
      enqueue(induction, theorem->premises.items[i].theorem);
  }
  return true;
}
