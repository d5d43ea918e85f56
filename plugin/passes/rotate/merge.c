/* The search's moves whose last step joins two values. */
#include "passes/rotate/attempt.h"

#include "support/bits.h"

/* The operator that may take a goal apart. Any would do where no terms overlap. */
static enum expr_code join_of(const struct origins *goal) {
  return goal->join == EXPR_CONST ? EXPR_IOR : goal->join;
}

static void offer_joining(struct attempt *attempt, struct step step, const struct origins *input,
                          const struct origins *base) {
  struct search *search = attempt->search;
  const unsigned base_floor = search_floor(base);
  if (!base->count || !attempt_allows(attempt, STEP_COST + search_floor(input) + base_floor))
    return;
  struct consumer consumer = attempt_reading(attempt);
  const unsigned input_sources = origins_sources(input);
  const unsigned base_sources = origins_sources(base);
  if (takes_input_first(search, input_sources, base_sources))
    consumer.read_later |= base_sources;
  const struct plan *input_plan =
      solve(search, input, consumer, attempt->limit - STEP_COST - base_floor);
  if (!input_plan)
    return;

  consumer = attempt_reading(attempt);
  consumer.read_beside = input_plan->step.kind == STEP_SOURCE ? input_sources : 0;
  if (step.kind == STEP_ROTATE)
    consumer.use = attempt->consumer.use == USE_RESULT ? USE_RESULT : USE_OVERWRITE;
  const struct plan *base_plan =
      solve(search, base, consumer, attempt->limit - STEP_COST - input_plan->cost);
  if (base_plan)
    attempt_offer(attempt, step, input_plan, base_plan);
}

/* What the base must be when `step` merges the source of term `index` into it. */
static struct origins before_merge(const struct origins *goal, unsigned index, struct step step) {
  if (step.form->combine == DESC_COMBINE_INSERT)
    return origins_moved(goal, 0, ~step.mask);
  struct origins base = *goal;
  origins_drop(&base, index, step.mask, step.form->combine == DESC_COMBINE_AND);
  origins_tidy(&base);
  return base;
}

/* The bits that a merge of term `index` may cover. */
static uint64_t mergeable(const struct origins *goal, unsigned index, const struct form *form,
                          struct match match) {
  if (form->combine == DESC_COMBINE_INSERT)
    return match_agreement(match, goal);
  const enum expr_code code = combine_code(form->combine);
  uint64_t own = match.terms & goal->terms[index].mask;
  if (code != join_of(goal))
    own &= ~origins_overlap(goal);
  if (code == EXPR_AND)
    return own | ~goal->care | match.ones | origins_zeros(goal);
  return own | ~goal->care | match.zeros | (code == EXPR_IOR ? goal->ones : 0);
}

static void merge_term(struct attempt *attempt, unsigned index, const struct form *form) {
  struct search *search = attempt->search;
  const struct origins *goal = attempt->goal;
  const struct term term = goal->terms[index];
  const unsigned amount = term.amount % form->width;
  const struct match match = match_rotate(search, goal, term.source, form->width, amount);
  const uint64_t allowed = mergeable(goal, index, form, match);
  const uint64_t useful = form->combine == DESC_COMBINE_INSERT ? goal->care : term.mask;
  const struct consumer consumer = {attempt->consumer.use == USE_RESULT ? USE_RESULT
                                                                        : USE_OVERWRITE,
                                    1U << term.source, attempt_reading(attempt).read_later};

  for (uint64_t left = term.mask & allowed; left && ~allowed;) {
    const uint64_t run = run_around(allowed, trailing_zeros(left));
    left &= ~run;
    const uint64_t largest = form_largest(form, amount, run);
    if (!(largest & term.mask) || !attempt_allows(attempt, STEP_COST))
      continue;
    const struct step step = {.kind = STEP_ROTATE,
                              .form = form,
                              .amount = amount,
                              .mask = form_fit(form, amount, largest & useful, largest)};
    const struct origins base = before_merge(goal, index, step);
    const struct plan *plan = solve(search, &base, consumer, attempt->limit - STEP_COST);
    if (plan)
      attempt_offer(attempt, step, &search->plans[term.source], plan);
  }
}

void try_merge_of_source(struct attempt *attempt) {
  const struct search *search = attempt->search;
  const struct origins *goal = attempt->goal;
  for (unsigned i = 0; i < search->forms->count; i++) {
    const struct form *form = &search->forms->items[i];
    if (form->combine == DESC_COMBINE_ZERO ||
        (form->combine != DESC_COMBINE_INSERT && combine_code(form->combine) != EXPR_IOR &&
         combine_code(form->combine) != goal->join))
      continue;
    for (unsigned index = 0; index < goal->count; index++) {
      const struct term term = goal->terms[index];
      if (!term.is_fill && form_covers_goal(form, goal) && attempt_allows(attempt, STEP_COST))
        merge_term(attempt, index, form);
    }
  }
}

/* Tries to compute the bits in `needed` apart, and then to insert them. */
static void insert_bits(struct attempt *attempt, const struct form *form, uint64_t needed) {
  const struct origins *goal = attempt->goal;
  const struct origins part = origins_moved(goal, 0, needed);
  if (!part.count)
    return;
  for (uint64_t amounts = amounts_to_try(attempt, &part, form, needed);
       amounts && attempt_allows(attempt, 2 * STEP_COST); amounts &= amounts - 1) {
    struct step step = {.kind = STEP_ROTATE, .form = form, .amount = trailing_zeros(amounts)};
    uint64_t masks[MAX_COVERS];
    const unsigned count = form_covers(form, step.amount, needed, masks);
    for (unsigned i = 0; i < count; i++) {
      step.mask = masks[i];
      if (!(origins_covered(goal) & ~step.mask))
        continue;
      const struct origins input = before_rotate(goal, form, step.amount, step.mask);
      const struct origins base = origins_moved(goal, 0, ~step.mask);
      offer_joining(attempt, step, &input, &base);
    }
  }
}

static uint64_t bits_of_terms(const struct origins *goal, unsigned terms) {
  uint64_t bits = 0;
  for (; terms; terms &= terms - 1)
    bits |= goal->terms[trailing_zeros(terms)].mask;
  return bits;
}

/* The part to insert is one group, or all that an unmoved source lacks. */
static void insert_parts(struct attempt *attempt, const struct form *form) {
  const struct origins *goal = attempt->goal;
  for (unsigned i = 0; i < goal->count; i++) {
    const struct term term = goal->terms[i];
    const unsigned group = group_of(goal, i);
    if (!term.is_fill && !term.amount) {
      const struct match match = match_rotate(attempt->search, goal, term.source, 64, 0);
      insert_bits(attempt, form, ~match_agreement(match, goal));
    }
    if (trailing_zeros(group) == i && population(group) < goal->count)
      insert_bits(attempt, form, bits_of_terms(goal, group));
  }
}

void try_insert(struct attempt *attempt) {
  const struct forms *forms = attempt->search->forms;
  if (origins_all_overlap(attempt->goal))
    return; /* Neither part would be simpler. */
  const unsigned groups = group_count(attempt->goal);
  const unsigned least = (groups > 3 ? groups - 1 : 2) * STEP_COST;
  for (unsigned i = 0; i < forms->count && attempt_allows(attempt, least); i++) {
    const struct form *form = &forms->items[i];
    if (form->combine == DESC_COMBINE_INSERT && form_covers_goal(form, attempt->goal))
      insert_parts(attempt, form);
  }
}

/* The goal without these terms. */
static struct origins without(const struct origins *goal, unsigned terms, enum expr_code code) {
  struct origins rest = *goal;
  for (; terms; terms &= terms - 1)
    origins_drop(&rest, trailing_zeros(terms), UINT64_MAX, code == EXPR_AND);
  origins_tidy(&rest);
  return rest;
}

static void split_off(struct attempt *attempt, unsigned index, unsigned terms) {
  const struct origins *goal = attempt->goal;
  const enum expr_code code = join_of(goal);
  const struct term term = goal->terms[index];
  struct origins part = without(goal, low_mask(goal->count) & ~terms, code);
  struct origins rest = without(goal, terms, code);

  /* One side is enough to give a constant that decides the result. */
  const struct match match = match_rotate(attempt->search, goal, term.source, 64, term.amount);
  const uint64_t deciding = code == EXPR_AND ? origins_zeros(goal) : goal->ones;
  const uint64_t from_part = deciding & (code == EXPR_AND ? match.zeros : match.ones);
  if (code == EXPR_XOR) {
    part.ones = from_part;
    rest.ones &= ~from_part;
  } else {
    part = origins_moved(&part, 0, ~deciding | from_part);
    rest = origins_moved(&rest, 0, ~from_part);
  }
  offer_joining(attempt, (struct step){.kind = STEP_LOGIC, .code = code}, &part, &rest);
}

void try_logic(struct attempt *attempt) {
  const struct origins *goal = attempt->goal;
  /* The join takes a step, and so does each group that must be moved. */
  unsigned steps = 1 + group_count(goal);
  for (unsigned i = 0; i < goal->count && steps > 1; i++)
    steps = goal->terms[i].is_fill ? 1 : steps - !goal->terms[i].amount;
  for (unsigned i = 0; i < goal->count && attempt_allows(attempt, steps * STEP_COST); i++) {
    const unsigned group = group_of(goal, i);
    if (trailing_zeros(group) == i && population(group) < goal->count)
      split_off(attempt, i, group);
  }
}
