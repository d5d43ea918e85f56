/* Every invariant is supposed as an equation. To spare a search, common kinds are also solved. */
#include "check/invariants.h"

#include "support/bits.h"

bool invariant_is_well_formed(const struct invariant *invariant) {
  return invariant->block->index > 0 && invariant->after->width == invariant->before->width &&
         !expr_contains(invariant->after, EXPR_MEM);
}

/* Some bits of a value. */
struct part {
  const struct expr *whole;
  uint64_t mask;
};

static struct part part_of(const struct expr *expr) {
  if (expr->code == EXPR_AND && expr->operand[1]->code == EXPR_CONST)
    return (struct part){expr->operand[0], expr->operand[1]->value};
  return (struct part){expr, low_mask(expr->width)};
}

/* The bits of `reg` that the invariant gives a value. */
static uint64_t bits_given(const struct invariant *invariant, reg_id reg) {
  const struct part after = part_of(invariant->after);
  return after.whole->code == EXPR_REG && after.whole->reg == reg ? after.mask : 0;
}

uint64_t invariants_keep(struct invariants invariants, reg_id reg) {
  uint64_t mask = 0;
  for (unsigned i = 0; i < invariants.count; i++)
    if (bits_given(invariants.items[i], reg) &&
        expr_equal(invariants.items[i]->after, invariants.items[i]->before))
      mask |= bits_given(invariants.items[i], reg);
  return mask;
}

bool invariants_replace(struct invariants invariants, reg_id reg) {
  for (unsigned i = 0; i < invariants.count; i++)
    if (expr_reads(invariants.items[i]->after, reg))
      return !invariants_keep(invariants, reg);
  return false;
}

static void forget_registers(struct machine *machine, struct invariants invariants,
                             const struct expr *expr) {
  if (expr->code == EXPR_REG && !invariants_keep(invariants, expr->reg))
    machine_write(machine, SIDE_NEW, expr->reg,
                  term_unknown(&machine->prover.terms, 64, TAG_CHANGED, expr->reg));
  for (unsigned i = 0; i < expr->operand_count; i++)
    forget_registers(machine, invariants, expr->operand[i]);
}

/* The bits of `reg` that have a value once the first `count` invariants have been solved. */
static uint64_t solved_bits(const struct machine *machine, struct invariants invariants,
                            unsigned count, reg_id reg) {
  uint64_t mask =
      machine_has_written(machine, SIDE_NEW, reg) ? invariants_keep(invariants, reg) : UINT64_MAX;
  for (unsigned i = 0; i < count; i++)
    mask |= bits_given(invariants.items[i], reg);
  return mask;
}

static void suppose_equation(struct machine *machine, const struct invariant *invariant) {
  struct terms *terms = &machine->prover.terms;
  struct term *after = machine_evaluate(machine, SIDE_NEW, invariant->after);
  struct term *before = machine_evaluate(machine, SIDE_OLD, invariant->before);
  if (after == before)
    return;
  prover_suppose(&machine->prover, term_condition(terms, EXPR_EQ, after, before));
  if (expr_is_condition(invariant->after->code)) {
    struct term *answer = term_truth(terms, after);
    if (answer->key.tag == TAG_FLAG_READING)
      answer->alias = term_truth(terms, before);
  }
}

/* The part of `before` that answers to the part of `after`. */
static const struct expr *counterpart(const struct invariant *invariant) {
  const struct part before = part_of(invariant->before);
  return before.mask == part_of(invariant->after).mask ? before.whole : invariant->before;
}

/* For an invariant that is not solved for a new register. If it can be for an old one, it is. */
static void equate(struct machine *machine, const struct invariant *invariant) {
  const struct part after = part_of(invariant->after);
  const struct expr *before = counterpart(invariant);
  suppose_equation(machine, invariant);
  if (expr_location(before) == NO_REGISTER)
    return;
  struct term *value = machine_evaluate(machine, SIDE_NEW, after.whole);
  machine_restate(machine, before->reg,
                  term_blend(&machine->prover.terms, after.mask, value,
                             machine_read(machine, SIDE_OLD, before->reg)));
}

/* Where the bits have a value already, the invariant equates two old values. */
static void solve_for_register(struct machine *machine, const struct invariant *invariant,
                               uint64_t solved, uint64_t kept) {
  const struct part after = part_of(invariant->after);
  struct term *value = machine_evaluate(machine, SIDE_OLD, counterpart(invariant));
  machine_write(machine, SIDE_NEW, after.whole->reg,
                term_blend(&machine->prover.terms, after.mask & ~solved, value,
                           machine_read(machine, SIDE_NEW, after.whole->reg)));
  /* Where only `after` is masked, the invariant also says that old bits are zero. */
  if (after.mask != part_of(invariant->before).mask)
    suppose_equation(machine, invariant);
  if (!(after.mask & solved))
    return;
  equate(machine, invariant);
  const reg_id reg = after.whole->reg;
  if (expr_location(counterpart(invariant)) != NO_REGISTER || expr_reads(invariant->before, reg) ||
      after.mask & ~kept)
    return;
  /* The register is as it was, so it holds the value on both sides. */
  struct terms *terms = &machine->prover.terms;
  machine_restate(machine, reg,
                  term_blend(terms, after.mask, value, machine_read(machine, SIDE_OLD, reg)));
  machine_write(machine, SIDE_NEW, reg,
                term_blend(terms, after.mask, value, machine_read(machine, SIDE_NEW, reg)));
}

void invariants_suppose(struct machine *machine, struct invariants invariants) {
  for (unsigned i = 0; i < invariants.count; i++)
    forget_registers(machine, invariants, invariants.items[i]->after);
  for (unsigned i = 0; i < invariants.count; i++) {
    const struct invariant *invariant = invariants.items[i];
    const struct expr *whole = part_of(invariant->after).whole;
    if (whole->code == EXPR_REG && !expr_equal(invariant->after, invariant->before))
      solve_for_register(machine, invariant, solved_bits(machine, invariants, i, whole->reg),
                         invariants_keep(invariants, whole->reg));
  }
  for (unsigned i = 0; i < invariants.count; i++)
    if (part_of(invariants.items[i]->after).whole->code != EXPR_REG)
      equate(machine, invariants.items[i]);
}

static void suppose_claims(struct machine *machine, const struct block *block,
                           const struct expr *expr) {
  if (expr_location(expr) != NO_REGISTER)
    prover_suppose_claim(&machine->prover, machine_read(machine, SIDE_OLD, expr->reg),
                         (struct site){block, expr->reg});
  for (unsigned i = 0; i < expr->operand_count; i++)
    suppose_claims(machine, block, expr->operand[i]);
}

bool invariant_prove(struct machine *machine, const struct invariant *invariant) {
  struct term *after = machine_evaluate(machine, SIDE_NEW, invariant->after);
  struct term *before = machine_evaluate(machine, SIDE_OLD, invariant->before);
  if (plainly_equal(&machine->prover, after, before, UINT64_MAX))
    return true;
  suppose_claims(machine, invariant->block, invariant->before);
  suppose_claims(machine, invariant->block, invariant->after);
  return prove_equal(&machine->prover, after, before, UINT64_MAX);
}
