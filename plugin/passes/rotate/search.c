#include "passes/rotate/attempt.h"

#include "support/bits.h"

#include <string.h>

enum {
  TIGHT_ROUNDS = 2,
  QUOTE_EFFORT = 8,                  /* A quote takes about as long as this many subgoals. */
  LONGEST_CHAIN = 4 * STEP_COST + 1, /* For one group of terms. */
};

/* A fill goes with the bits that it extends. */
static inline unsigned group_key(const struct origins *goal, unsigned index) {
  struct term term = goal->terms[index];
  for (unsigned i = 0; term.is_fill && i < goal->count; i++)
    if (goal->terms[i].source == term.source && !goal->terms[i].is_fill)
      term = goal->terms[i];
  return term.source * 32U + term.amount % 32U;
}

unsigned group_of(const struct origins *goal, unsigned term) {
  const unsigned key = group_key(goal, term);
  unsigned members = 0;
  for (unsigned i = 0; i < goal->count; i++)
    members |= (unsigned)(group_key(goal, i) == key) << i;
  return members;
}

unsigned group_count(const struct origins *goal) {
  if (goal->count < 2)
    return goal->count;
  uint32_t seen[MAX_SOURCES] = {0};
  unsigned count = 0;
  for (unsigned i = 0; i < goal->count; i++) {
    const unsigned key = group_key(goal, i);
    count += !(seen[key / 32] >> key % 32 & 1);
    seen[key / 32] |= 1U << key % 32;
  }
  return count;
}

/* Each group takes a step, but for one that needs no moving. */
unsigned search_floor(const struct origins *goal) {
  bool has_unmoved = false;
  for (unsigned i = 0; i < goal->count; i++)
    has_unmoved |= !goal->terms[i].is_fill && !goal->terms[i].amount;
  return (group_count(goal) - has_unmoved) * STEP_COST;
}

static uint64_t rotate_known(uint64_t known, unsigned width, unsigned amount) {
  return rotate_left(width == 32 ? (known & low_mask(32)) | known << 32 : known, amount, 64);
}

struct match match_rotate(const struct search *search, const struct origins *goal, unsigned source,
                          unsigned width, unsigned amount) {
  struct match match = {rotate_known(search->sources[source].zeros, width, amount),
                        rotate_known(search->sources[source].ones, width, amount), 0};
  for (unsigned i = 0; i < goal->count; i++) {
    const struct term term = goal->terms[i];
    if (term.source == source && !term.is_fill && term.amount % width == amount)
      match.terms |= term.mask & rotate_left(low_mask(width), term.amount, 64);
  }
  return match;
}

uint64_t match_agreement(struct match match, const struct origins *goal) {
  return ~goal->care | (match.terms & ~origins_overlap(goal)) | (match.ones & goal->ones) |
         (match.zeros & origins_zeros(goal));
}

struct origins before_rotate(const struct origins *goal, const struct form *form, unsigned amount,
                             uint64_t mask) {
  const struct origins input = origins_moved(goal, 64 - amount, rotate_left(mask, 64 - amount, 64));
  if (form->width == 64)
    return input;
  const struct origins low = origins_moved(&input, 0, low_mask(32));
  const struct origins high = origins_moved(&input, 32, low_mask(32));
  return origins_meet(&low, &high);
}

uint64_t amounts_to_try(const struct attempt *attempt, const struct origins *part,
                        const struct form *form, uint64_t needed) {
  const bool is_one_group = group_count(part) == 1;
  if (is_one_group && attempt->search->tries_every_amount && form->lows != UINT64_MAX)
    return form->amounts;
  uint64_t amounts = form->low_is_amount ? run_lows(needed) : 1;
  if (is_one_group)
    amounts |= run_lows(needed) | rotate_left(run_highs(needed), 1, 64);
  for (unsigned i = 0; i < part->count; i++)
    if (!part->terms[i].is_fill)
      amounts |= single_bit(part->terms[i].amount);
  return (form->width == 32 ? amounts | amounts >> 32 : amounts) & form->amounts;
}

static unsigned sources_in_target(const struct search *search) {
  unsigned sources = 0;
  for (unsigned i = 0; i < search->source_count; i++)
    sources |= (unsigned)search->sources[i].in_target << i;
  return sources;
}

/* Whether the target holds something that is read after the value is made. */
static bool target_is_busy(const struct search *search, struct consumer consumer) {
  return consumer.use == USE_RESULT &&
         (sources_in_target(search) & (consumer.read_beside | consumer.read_later));
}

static unsigned copies_of_source(const struct search *search, unsigned index,
                                 struct consumer consumer) {
  const struct source *source = &search->sources[index];
  const bool may_change = source->dies && !(consumer.read_later >> index & 1);
  if (consumer.use != USE_RESULT)
    return consumer.use == USE_OVERWRITE && !may_change;
  if (may_change)
    return !source->in_target;
  return 1 + target_is_busy(search, consumer);
}

static void attempt_keep(struct attempt *attempt, struct plan plan) {
  struct search *search = attempt->search;
  if (plan.cost >= attempt->limit || search->plan_count == MAX_PLANS)
    return;
  search->plans[search->plan_count] = plan;
  attempt->best = &search->plans[search->plan_count++];
  attempt->limit = plan.cost;
}

void attempt_offer(struct attempt *attempt, struct step step, const struct plan *input,
                   const struct plan *base) {
  struct search *search = attempt->search;
  struct plan plan = {step, input, base, input->cost + (base ? base->cost : 0)};
  const bool is_in_place = base && step.kind == STEP_ROTATE;
  if (!is_in_place && target_is_busy(search, attempt->consumer))
    plan.cost += STEP_COST;
  if (plan.cost + STEP_COST >= attempt->limit)
    return;
  plan.step.care = attempt->goal->care;
  search->budget -= QUOTE_EFFORT;
  const unsigned price = search->quote(search->context, &plan.step);
  plan.cost += price;
  if (price)
    attempt_keep(attempt, plan);
}

struct consumer attempt_reading(const struct attempt *attempt) {
  return (struct consumer){USE_READ, 0,
                           attempt->consumer.read_beside | attempt->consumer.read_later};
}

static void try_source(struct attempt *attempt) {
  const struct origins *goal = attempt->goal;
  const unsigned source = goal->terms[0].source;
  if (goal->count > 1 || ~match_agreement(match_rotate(attempt->search, goal, source, 64, 0), goal))
    return;
  struct plan plan = attempt->search->plans[source];
  plan.cost = copies_of_source(attempt->search, source, attempt->consumer) * STEP_COST;
  if (plan.cost) {
    attempt_keep(attempt, plan);
  } else {
    attempt->best = &attempt->search->plans[source];
    attempt->limit = 0;
  }
}

static void try_steps(struct attempt *attempt) {
  try_merge_of_source(attempt);
  try_sign(attempt);
  try_logic(attempt);
  try_insert(attempt);
  try_immediate(attempt);
  try_rotate(attempt);
}

/* Rotates of one group can go on for ever, so short chains are tried first. */
static void try_ever_longer(struct attempt *attempt) {
  const unsigned limit = attempt->limit < LONGEST_CHAIN ? attempt->limit : LONGEST_CHAIN;
  for (unsigned steps = 1; steps * STEP_COST < limit && !attempt->best; steps++) {
    const unsigned next = (steps + 1) * STEP_COST;
    attempt->floor = steps * STEP_COST;
    attempt->limit = next < limit ? next : limit;
    try_steps(attempt);
  }
}

static void try_remembering(struct attempt *attempt) {
  const struct consumer consumer = attempt->consumer;
  const uint64_t key =
      origins_hash(attempt->goal) +
      mix_bits(consumer.use << 16 | consumer.read_beside << 8 | consumer.read_later);
  const unsigned slot = key % MEMO_SIZE;
  struct search *search = attempt->search;
  if (search->memo[slot].key == key && search->memo[slot].floor > attempt->floor)
    attempt->floor = search->memo[slot].floor;
  if (!attempt_allows(attempt, STEP_COST))
    return;
  const unsigned limit = attempt->limit;
  if (group_count(attempt->goal) == 1)
    try_ever_longer(attempt);
  else
    try_steps(attempt);
  search->memo[slot].key = key;
  search->memo[slot].floor = attempt->best ? attempt->best->cost : limit;
}

const struct plan *solve(struct search *search, const struct origins *goal,
                         struct consumer consumer, unsigned limit) {
  search->budget--;
  if (goal->lost || !goal->count)
    return NULL;
  struct attempt attempt = {search, goal, consumer, search_floor(goal), limit, NULL};
  if (attempt.floor >= limit)
    return NULL;
  try_source(&attempt);
  if (attempt.floor < STEP_COST)
    attempt.floor = STEP_COST;
  try_rotate_of_source(&attempt);
  if (attempt_allows(&attempt, STEP_COST))
    try_remembering(&attempt);
  return attempt.best;
}

static const struct plan *search_round(struct search *search, const struct origins *goal,
                                       unsigned limit) {
  memset(search->memo, 0, sizeof search->memo);
  /* Hashes and ciphers are full of overlapping logic that no rotate shortens. */
  search->budget = origins_all_overlap(goal) ? SEARCH_BUDGET / 4 : SEARCH_BUDGET;
  const struct consumer consumer = {search->has_fixed_target ? USE_RESULT : USE_READ, 0, 0};
  return solve(search, goal, consumer, limit);
}

/* A tight limit prunes so well that a plan near the floor is found at once, where a loose one may
 * spend the budget on a bad first choice. */
const struct plan *search_plan(struct search *search, const struct origins *goal, unsigned limit) {
  for (unsigned i = 0; i < search->source_count; i++)
    search->plans[i] = (struct plan){.step = {.kind = STEP_SOURCE, .amount = i}};
  search->plan_count = search->source_count;
  search->tries_every_amount = false;
  const struct plan *plan = NULL;
  const unsigned floor = search_floor(goal);
  unsigned near = (floor > STEP_COST ? floor : STEP_COST) + STEP_COST;
  for (unsigned round = 0; !plan && round < TIGHT_ROUNDS && near < limit; round++) {
    plan = search_round(search, goal, near);
    near += STEP_COST;
  }
  plan = plan ? plan : search_round(search, goal, limit);

  if (plan)
    limit = plan->cost;
  if (limit <= 2 * STEP_COST || floor > 2 * STEP_COST || goal->join != EXPR_CONST)
    return plan;
  search->tries_every_amount = true;
  const struct plan *pair = search_round(search, goal, 2 * STEP_COST + 1);
  return pair ? pair : plan;
}

static unsigned plan_sources(const struct plan *plan) {
  if (!plan)
    return 0;
  if (plan->step.kind == STEP_SOURCE)
    return 1U << plan->step.amount;
  return plan_sources(plan->input) | plan_sources(plan->base);
}

bool takes_input_first(const struct search *search, unsigned input_sources, unsigned base_sources) {
  return input_sources & (base_sources | sources_in_target(search));
}

bool plan_takes_input_first(const struct search *search, const struct plan *plan) {
  return takes_input_first(search, plan_sources(plan->input), plan_sources(plan->base));
}
