/* The search's moves whose last step has one input. */
#include "passes/rotate/attempt.h"

#include "support/bits.h"

static uint64_t nonzero_bits(const struct origins *goal) {
  return goal->care & ~origins_zeros(goal);
}

static struct step rotate_step(const struct form *form, unsigned amount, uint64_t mask) {
  return (struct step){.kind = STEP_ROTATE, .form = form, .amount = amount, .mask = mask};
}

static void offer_after(struct attempt *attempt, struct step step, const struct origins *input) {
  if (!attempt_allows(attempt, STEP_COST))
    return;
  const struct plan *plan =
      solve(attempt->search, input, attempt_reading(attempt), attempt->limit - STEP_COST);
  if (plan)
    attempt_offer(attempt, step, plan, NULL);
}

void try_rotate_of_source(struct attempt *attempt) {
  struct search *search = attempt->search;
  const struct origins *goal = attempt->goal;
  const struct term term = goal->terms[0];
  if (goal->count > 2 || term.is_fill)
    return;
  for (unsigned i = 0; i < search->forms->count && attempt_allows(attempt, STEP_COST); i++) {
    const struct form *form = &search->forms->items[i];
    if (form->combine != DESC_COMBINE_ZERO || !form_covers_goal(form, goal))
      continue;
    const unsigned amount = term.amount % form->width;
    const struct match match = match_rotate(search, goal, term.source, form->width, amount);
    const uint64_t mask = form_fit(form, amount, nonzero_bits(goal), match_agreement(match, goal));
    if (mask)
      attempt_offer(attempt, rotate_step(form, amount, mask), &search->plans[term.source], NULL);
  }
}

static void try_amount(struct attempt *attempt, const struct form *form, unsigned amount) {
  const struct origins *goal = attempt->goal;
  uint64_t masks[MAX_COVERS];
  const unsigned count = form_covers(form, amount, nonzero_bits(goal), masks);
  for (unsigned i = 0; i < count; i++) {
    const bool is_idle = !amount && !(goal->care & ~(masks[i] & low_mask(form->width)));
    if (is_idle)
      continue;
    const struct origins input = before_rotate(goal, form, amount, masks[i]);
    offer_after(attempt, rotate_step(form, amount, masks[i]), &input);
  }
}

void try_rotate(struct attempt *attempt) {
  const struct forms *forms = attempt->search->forms;
  const struct origins *goal = attempt->goal;
  const unsigned groups = group_count(goal);
  const unsigned least = (groups > 2 ? groups : 2) * STEP_COST;
  for (unsigned i = 0; i < forms->count && attempt_allows(attempt, least); i++) {
    const struct form *form = &forms->items[i];
    if (form->combine != DESC_COMBINE_ZERO || !form_covers_goal(form, goal))
      continue;
    for (uint64_t amounts = amounts_to_try(attempt, goal, form, nonzero_bits(goal));
         amounts && attempt_allows(attempt, least); amounts &= amounts - 1)
      try_amount(attempt, form, trailing_zeros(amounts));
  }
}

/* The bits that are just the one that `fill` repeats. */
static uint64_t copies_of(const struct origins *goal, struct term fill) {
  uint64_t copies = fill.mask;
  for (unsigned i = 0; i < goal->count; i++) {
    const struct term term = goal->terms[i];
    if (term.source == fill.source && !term.is_fill)
      copies |= term.mask & single_bit(fill.amount + term.amount);
  }
  return copies & ~origins_overlap(goal);
}

/* Tries the steps that leave the sign at bit `position`, and copies of it above. */
static void try_sign_at(struct attempt *attempt, struct term fill, unsigned position) {
  const struct origins *goal = attempt->goal;
  const struct origins source = origins_source(fill.source, 0, 0, UINT64_MAX);
  for (unsigned width = 8; width <= attempt->search->word_width; width *= 2) {
    const int shift = (int)position + 1 - (int)width;
    const uint64_t vacated = shift > 0 ? low_mask(shift) : 0;
    const bool is_plain_extension = !shift && width < 64;
    const bool is_shift = shift < 0 ? width >= 32 : shift > 0 && width == 32;
    if (!(is_plain_extension || is_shift) || (nonzero_bits(goal) & vacated))
      continue;
    const struct origins field = origins_moved(goal, 0, low_mask(position) & ~vacated);
    const struct origins body = origins_moved(&field, 64 - shift, UINT64_MAX);
    const struct origins sign = origins_filled(&source, fill.amount, single_bit(width - 1));
    const struct origins input = origins_meet(&body, &sign);
    offer_after(attempt, (struct step){.kind = STEP_SIGN, .amount = width, .shift = shift}, &input);
  }
}

void try_sign(struct attempt *attempt) {
  const struct origins *goal = attempt->goal;
  for (unsigned i = 0; i < goal->count; i++) {
    if (!goal->terms[i].is_fill)
      continue;
    const uint64_t copies = copies_of(goal, goal->terms[i]);
    const unsigned lowest = bit_length(goal->care & ~copies);
    const unsigned highest = trailing_zeros(copies & ~low_mask(lowest));
    for (unsigned position = lowest; position <= highest && highest < 64; position++)
      try_sign_at(attempt, goal->terms[i], position);
  }
}

static void try_constant(struct attempt *attempt, enum expr_code code, uint64_t constant,
                         uint64_t decided) {
  const struct origins input = origins_moved(attempt->goal, 0, ~decided);
  offer_after(attempt, (struct step){.kind = STEP_IMMEDIATE, .code = code, .mask = constant},
              &input);
}

void try_immediate(struct attempt *attempt) {
  const struct origins *goal = attempt->goal;
  const uint64_t zeros = origins_zeros(goal);
  if (goal->ones)
    try_constant(attempt, EXPR_IOR, goal->ones, goal->ones);
  /* One run is a rotate's mask. */
  if (zeros && population(run_lows(nonzero_bits(goal))) > 1)
    try_constant(attempt, EXPR_AND, nonzero_bits(goal), zeros);
}
