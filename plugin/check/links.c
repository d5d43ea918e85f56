/* Every link is supposed as an equation. The common kinds are also solved, which spares a search.
 */
#include "check/links.h"

#include "support/bits.h"

bool link_is_well_formed(const struct link *link) {
  return link->block->index > 0 && link->after->width == link->before->width &&
         !expr_contains(link->after, EXPR_MEM) && !expr_contains(link->before, EXPR_MEM);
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

static void forget_registers(struct machine *machine, const struct expr *expr) {
  if (expr->code == EXPR_REG)
    machine_write(machine, SIDE_NEW, expr->reg,
                  term_unknown(&machine->prover.terms, 64, TAG_CHANGED, expr->reg));
  for (unsigned i = 0; i < expr->operand_count; i++)
    forget_registers(machine, expr->operand[i]);
}

/* The bits of `reg` for which the first `count` links have been solved. */
static uint64_t solved_bits(const struct link *const *links, unsigned count, reg_id reg) {
  uint64_t mask = 0;
  for (unsigned i = 0; i < count; i++) {
    const struct part after = part_of(links[i]->after);
    if (after.whole->code == EXPR_REG && after.whole->reg == reg)
      mask |= after.mask;
  }
  return mask;
}

static void suppose_equation(struct machine *machine, const struct link *link) {
  struct terms *terms = &machine->prover.terms;
  struct term *after = machine_evaluate(machine, SIDE_NEW, link->after);
  struct term *before = machine_evaluate(machine, SIDE_OLD, link->before);
  if (after == before)
    return;
  prover_suppose(&machine->prover, term_condition(terms, EXPR_EQ, after, before));
  if (expr_is_condition(link->after->code)) {
    struct term *answer = term_truth(terms, after);
    if (answer->key.tag == TAG_FLAG_READING)
      answer->alias = term_truth(terms, before);
  }
}

/* Where an earlier link has given the same bits a value, this one equates two old values. */
static void solve_for_register(struct machine *machine, const struct link *link, uint64_t solved) {
  struct terms *terms = &machine->prover.terms;
  const struct part after = part_of(link->after);
  struct part before = part_of(link->before);
  if (before.mask != after.mask)
    before.whole = link->before;
  struct term *value =
      term_blend(terms, after.mask & ~solved, machine_evaluate(machine, SIDE_OLD, before.whole),
                 machine_read(machine, SIDE_NEW, after.whole->reg));
  machine_write(machine, SIDE_NEW, after.whole->reg, value);
  if (!(after.mask & solved))
    return;
  suppose_equation(machine, link);
  if (before.whole->code == EXPR_REG)
    machine_restate(
        machine, before.whole->reg,
        term_blend(terms, after.mask, value, machine_read(machine, SIDE_OLD, before.whole->reg)));
}

void links_suppose(struct machine *machine, const struct link *const *links, unsigned count) {
  for (unsigned i = 0; i < count; i++)
    forget_registers(machine, links[i]->after);
  for (unsigned i = 0; i < count; i++) {
    const struct expr *whole = part_of(links[i]->after).whole;
    if (whole->code == EXPR_REG)
      solve_for_register(machine, links[i], solved_bits(links, i, whole->reg));
  }
  for (unsigned i = 0; i < count; i++)
    if (part_of(links[i]->after).whole->code != EXPR_REG)
      suppose_equation(machine, links[i]);
}

static void suppose_claims(struct machine *machine, const struct block *block,
                           const struct expr *expr) {
  if (expr->code == EXPR_REG)
    prover_suppose_claim(&machine->prover, machine_read(machine, SIDE_OLD, expr->reg),
                         (struct site){block, expr->reg});
  for (unsigned i = 0; i < expr->operand_count; i++)
    suppose_claims(machine, block, expr->operand[i]);
}

bool link_prove(struct machine *machine, const struct link *link) {
  struct term *after = machine_evaluate(machine, SIDE_NEW, link->after);
  struct term *before = machine_evaluate(machine, SIDE_OLD, link->before);
  if (plainly_equal(&machine->prover, after, before, UINT64_MAX))
    return true;
  suppose_claims(machine, link->block, link->before);
  suppose_claims(machine, link->block, link->after);
  return prove_equal(&machine->prover, after, before, UINT64_MAX);
}
