#include "check/conduct.h"

#include "support/bits.h"

void conduct_clear(struct conduct *conduct) {
  conduct->events.count = 0;
  conduct->position[SIDE_OLD] = conduct->stretch[SIDE_OLD] = 0;
  conduct->failure = NULL;
}

void conduct_align(struct conduct *conduct) {
  conduct->position[SIDE_NEW] = conduct->position[SIDE_OLD];
  conduct->stretch[SIDE_NEW] = conduct->stretch[SIDE_OLD];
  conduct->risks.count = conduct->next_risk = 0;
}

void conduct_fail(struct conduct *conduct, const char *reason) {
  if (!conduct->failure)
    conduct->failure = reason;
}

/* Either may be null. */
static bool same(struct conduct *conduct, struct term *a, struct term *b) {
  return a == b || (a && b && prove_equal(conduct->prover, a, b, UINT64_MAX));
}

static const char *difference(struct conduct *conduct, const struct event *event) {
  static const char *const reasons[] = {
      [EVENT_INPUT] = "an opaque insn may be given another input",
      [EVENT_STORE] = "a store may write another value",
      [EVENT_BRANCH] = "a branch may go the other way",
  };
  if (conduct->position[SIDE_NEW] == conduct->events.count)
    return "a store, branch or opaque insn is added";
  const struct event *old = &conduct->events.items[conduct->position[SIDE_NEW]];
  if (old->kind != event->kind || old->name != event->name)
    return "stores, branches and opaque insns are not the same, or not in the same order";
  if (!same(conduct, old->address, event->address))
    return "a store may write to another address";
  return same(conduct, old->value, event->value) ? NULL : reasons[event->kind];
}

void conduct_event(struct conduct *conduct, enum side side, struct event event) {
  if (conduct->failure)
    return;
  if (side == SIDE_OLD)
    STACK_PUSH(conduct->prover->terms.arena, conduct->events) = event;
  else
    conduct->failure = difference(conduct, &event);
  conduct->position[side] += !conduct->failure;
  conduct->stretch[side] += event.kind == EVENT_OPAQUE;
}

static bool covers(struct conduct *conduct, const struct risk *old, const struct risk *risk,
                   bool by_proof) {
  if (old->code != risk->code || old->width != risk->width || old->stretch != risk->stretch)
    return false;
  if (!by_proof && (old->operand[0] != risk->operand[0] || old->operand[1] != risk->operand[1]))
    return false;
  return same(conduct, old->operand[0], risk->operand[0]) &&
         same(conduct, old->operand[1], risk->operand[1]) &&
         (!old->guard || same(conduct, old->guard, risk->guard));
}

/* Loads give the same term only if their addresses are the same term. */
static void adopt_earlier_address(struct conduct *conduct, struct risk *access) {
  for (unsigned i = 0; i < conduct->risks.count; i++) {
    const struct risk *earlier = &conduct->risks.items[i];
    if (earlier->code == EXPR_MEM && earlier->width == access->width &&
        equal_without_search(conduct->prover, earlier->operand[0], access->operand[0],
                             UINT64_MAX)) {
      access->operand[0] = earlier->operand[0];
      return;
    }
  }
}

void conduct_risk(struct conduct *conduct, enum side side, struct risk *risk) {
  risk->stretch = conduct->stretch[side];
  if (side == SIDE_OLD) {
    if (conduct->compares_addresses && risk->code == EXPR_MEM)
      adopt_earlier_address(conduct, risk);
    STACK_PUSH(conduct->prover->terms.arena, conduct->risks) = *risk;
    return;
  }
  const unsigned count = conduct->risks.count;
  /* An access that has been matched comes last: the next one may have the same address by proof,
   * and only a match with that one gives its readers the same term. */
  for (unsigned by_proof = 0; by_proof < 2 && !conduct->failure; by_proof++)
    for (unsigned i = 0; i < (by_proof ? count : count - conduct->next_risk); i++) {
      const unsigned index = (conduct->next_risk + i) % count;
      if (covers(conduct, &conduct->risks.items[index], risk, by_proof)) {
        *risk = conduct->risks.items[index];
        conduct->next_risk = index + 1;
        return;
      }
    }
  conduct_fail(conduct, risk->code == EXPR_MEM ? "memory may be read that was not touched before"
                                               : "a division may be given other operands");
}

static struct term *base_of(struct term *address, uint64_t *offset) {
  const bool displaced =
      term_is(address, EXPR_PLUS) && term_is(address->key.operand[1], EXPR_CONST);
  *offset = displaced ? address->key.operand[1]->key.value : 0;
  return displaced ? address->key.operand[0] : address;
}

static bool store_misses(const struct event *store, struct term *address, unsigned width) {
  uint64_t stored = 0;
  uint64_t loaded = 0;
  const uint64_t mask = low_mask(address->key.width);
  return base_of(store->address, &stored) == base_of(address, &loaded) &&
         ((loaded - stored) & mask) >= (store->value->key.width + 7) / 8 &&
         ((stored - loaded) & mask) >= (width + 7) / 8;
}

struct term *conduct_load(struct conduct *conduct, enum side side, struct term *address,
                          unsigned width) {
  unsigned position = conduct->position[side];
  for (; position > 0; position--) {
    const struct event *event = &conduct->events.items[position - 1];
    if (event->kind == EVENT_STORE && event->address == address && event->value->key.width == width)
      return event->value;
    if (event->kind == EVENT_OPAQUE ||
        (event->kind == EVENT_STORE && !store_misses(event, address, width)))
      break;
  }
  return term_unknown(&conduct->prover->terms, width, TAG_LOADED, term_name(position, address->id));
}

const char *conduct_verdict(const struct conduct *conduct) {
  if (!conduct->failure && conduct->position[SIDE_NEW] != conduct->events.count)
    return "a store, branch or opaque insn is lost";
  return conduct->failure;
}
