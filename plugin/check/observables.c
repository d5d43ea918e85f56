#include "check/observables.h"

#include "check/bytes.h"
#include "support/bits.h"

void observables_clear(struct observables *observables) {
  observables->events.count = observables->contents.count = 0;
  observables->position[SIDE_OLD] = observables->stretch[SIDE_OLD] = 0;
  observables->failure = NULL;
}

void observables_align(struct observables *observables) {
  observables->position[SIDE_NEW] = observables->position[SIDE_OLD];
  observables->stretch[SIDE_NEW] = observables->stretch[SIDE_OLD];
  observables->risks.count = observables->next_risk = 0;
}

void observables_fail(struct observables *observables, const char *reason) {
  if (!observables->failure)
    observables->failure = reason;
}

/* Either may be null. */
static bool same(struct observables *observables, struct term *a, struct term *b) {
  return a == b || (a && b && prove_equal(observables->prover, a, b, UINT64_MAX));
}

static const char *difference(struct observables *observables, const struct event *event) {
  static const char *const reasons[] = {
      [EVENT_INPUT] = "an opaque insn may be given another input",
      [EVENT_STORE] = "a store may write another value",
      [EVENT_BRANCH] = "a branch may go the other way",
  };
  if (observables->position[SIDE_NEW] == observables->events.count)
    return "a store, branch or opaque insn is added";
  const struct event *old = &observables->events.items[observables->position[SIDE_NEW]];
  if (old->kind != event->kind || old->name != event->name)
    return "stores, branches and opaque insns are not the same, or not in the same order";
  if (!same(observables, old->address, event->address))
    return "a store may write to another address";
  return same(observables, old->value, event->value) ? NULL : reasons[event->kind];
}

void observables_event(struct observables *observables, enum side side, struct event event) {
  if (observables->failure)
    return;
  if (side == SIDE_OLD)
    STACK_PUSH(observables->prover->terms.arena, observables->events) = event;
  else
    observables->failure = difference(observables, &event);
  observables->position[side] += !observables->failure;
  observables->stretch[side] += event.kind == EVENT_OPAQUE;
}

static bool is_regrouped(const struct observables *observables, const struct event *store) {
  const unsigned position = observables->position[SIDE_NEW];
  const struct event *old = &observables->events.items[position];
  return position < observables->events.count && old->kind == EVENT_STORE &&
         old->value->key.width != store->value->key.width;
}

void observables_new_stores(struct observables *observables, const struct event *stores,
                            unsigned count) {
  unsigned *position = &observables->position[SIDE_NEW];
  const unsigned matched = observables->compares_addresses && !observables->failure &&
                                   (count > 1 || is_regrouped(observables, stores))
                               ? bytes_match_stores(observables, *position, stores, count)
                               : 0;
  *position += matched;
  for (unsigned i = 0; i < count && !matched; i++)
    observables_event(observables, SIDE_NEW, stores[i]);
}

static bool covers(struct observables *observables, const struct risk *old, const struct risk *risk,
                   bool by_proof) {
  if (old->code != risk->code || old->width != risk->width || old->stretch != risk->stretch)
    return false;
  if (!by_proof && (old->operand[0] != risk->operand[0] || old->operand[1] != risk->operand[1]))
    return false;
  return same(observables, old->operand[0], risk->operand[0]) &&
         same(observables, old->operand[1], risk->operand[1]) &&
         (!old->guard || same(observables, old->guard, risk->guard));
}

/* Loads give the same term only if their addresses are the same term. */
static void adopt_earlier_address(struct observables *observables, struct risk *access) {
  for (unsigned i = 0; i < observables->risks.count; i++) {
    const struct risk *earlier = &observables->risks.items[i];
    if (earlier->code == EXPR_MEM && earlier->width == access->width &&
        equal_without_search(observables->prover, earlier->operand[0], access->operand[0],
                             UINT64_MAX)) {
      access->operand[0] = earlier->operand[0];
      return;
    }
  }
}

void observables_risk(struct observables *observables, enum side side, struct risk *risk) {
  risk->stretch = observables->stretch[side];
  if (side == SIDE_OLD) {
    if (observables->compares_addresses && risk->code == EXPR_MEM)
      adopt_earlier_address(observables, risk);
    STACK_PUSH(observables->prover->terms.arena, observables->risks) = *risk;
    return;
  }
  const unsigned count = observables->risks.count;
  /* An access that has been matched comes last: the next one may have the same address by proof,
   * and only a match with that one gives its readers the same term. */
  for (unsigned by_proof = 0; by_proof < 2 && !observables->failure; by_proof++)
    for (unsigned i = 0; i < (by_proof ? count : count - observables->next_risk); i++) {
      const unsigned index = (observables->next_risk + i) % count;
      if (covers(observables, &observables->risks.items[index], risk, by_proof)) {
        *risk = observables->risks.items[index];
        observables->next_risk = index + 1;
        return;
      }
    }
  if (observables->compares_addresses && risk->code == EXPR_MEM &&
      bytes_are_touched(observables, risk))
    return;
  observables_fail(observables, risk->code == EXPR_MEM
                                    ? "memory may be read that was not touched before"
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

struct term *observables_load(struct observables *observables, enum side side, struct term *address,
                              unsigned width) {
  unsigned position = observables->position[side];
  if (observables->compares_addresses)
    return bytes_loaded(observables, position, address, width);
  for (; position > 0; position--) {
    const struct event *event = &observables->events.items[position - 1];
    if (event->kind == EVENT_STORE && event->address == address && event->value->key.width == width)
      return event->value;
    if (event->kind == EVENT_OPAQUE ||
        (event->kind == EVENT_STORE && !store_misses(event, address, width)))
      break;
  }
  return term_unknown(&observables->prover->terms, width, TAG_LOADED,
                      term_name(position, address->id));
}

const char *observables_verdict(const struct observables *observables) {
  if (!observables->failure && observables->position[SIDE_NEW] != observables->events.count)
    return "a store, branch or opaque insn is lost";
  return observables->failure;
}
