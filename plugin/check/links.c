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

/* The bits of `reg` that the link gives a value. */
static uint64_t bits_given(const struct link *link, reg_id reg) {
  const struct part after = part_of(link->after);
  return after.whole->code == EXPR_REG && after.whole->reg == reg ? after.mask : 0;
}

uint64_t links_keep(struct links links, reg_id reg) {
  uint64_t mask = 0;
  for (unsigned i = 0; i < links.count; i++)
    if (bits_given(links.items[i], reg) &&
        expr_equal(links.items[i]->after, links.items[i]->before))
      mask |= bits_given(links.items[i], reg);
  return mask;
}

bool links_replace(struct links links, reg_id reg) {
  for (unsigned i = 0; i < links.count; i++)
    if (expr_reads(links.items[i]->after, reg))
      return !links_keep(links, reg);
  return false;
}

static void forget_registers(struct machine *machine, struct links links, const struct expr *expr) {
  if (expr->code == EXPR_REG && !links_keep(links, expr->reg))
    machine_write(machine, SIDE_NEW, expr->reg,
                  term_unknown(&machine->prover.terms, 64, TAG_CHANGED, expr->reg));
  for (unsigned i = 0; i < expr->operand_count; i++)
    forget_registers(machine, links, expr->operand[i]);
}

/* The bits of `reg` that have a value once the first `count` links have been solved. */
static uint64_t solved_bits(const struct machine *machine, struct links links, unsigned count,
                            reg_id reg) {
  uint64_t mask = machine_has_written(machine, SIDE_NEW, reg) ? links_keep(links, reg) : UINT64_MAX;
  for (unsigned i = 0; i < count; i++)
    mask |= bits_given(links.items[i], reg);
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

/* The part of `before` that answers to the part of `after`. */
static const struct expr *counterpart(const struct link *link) {
  const struct part before = part_of(link->before);
  return before.mask == part_of(link->after).mask ? before.whole : link->before;
}

/* For a link that is not solved for a new register. If it can be for an old one, it is. */
static void equate(struct machine *machine, const struct link *link) {
  const struct part after = part_of(link->after);
  const struct expr *before = counterpart(link);
  suppose_equation(machine, link);
  if (before->code != EXPR_REG)
    return;
  struct term *value = machine_evaluate(machine, SIDE_NEW, after.whole);
  machine_restate(machine, before->reg,
                  term_blend(&machine->prover.terms, after.mask, value,
                             machine_read(machine, SIDE_OLD, before->reg)));
}

/* Where the bits have a value already, the link equates two old values. */
static void solve_for_register(struct machine *machine, const struct link *link, uint64_t solved) {
  const struct part after = part_of(link->after);
  struct term *value = machine_evaluate(machine, SIDE_OLD, counterpart(link));
  machine_write(machine, SIDE_NEW, after.whole->reg,
                term_blend(&machine->prover.terms, after.mask & ~solved, value,
                           machine_read(machine, SIDE_NEW, after.whole->reg)));
  if (after.mask & solved)
    equate(machine, link);
}

void links_suppose(struct machine *machine, struct links links) {
  for (unsigned i = 0; i < links.count; i++)
    forget_registers(machine, links, links.items[i]->after);
  for (unsigned i = 0; i < links.count; i++) {
    const struct link *link = links.items[i];
    const struct expr *whole = part_of(link->after).whole;
    if (whole->code == EXPR_REG && !expr_equal(link->after, link->before))
      solve_for_register(machine, link, solved_bits(machine, links, i, whole->reg));
  }
  for (unsigned i = 0; i < links.count; i++)
    if (part_of(links.items[i]->after).whole->code != EXPR_REG)
      equate(machine, links.items[i]);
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
