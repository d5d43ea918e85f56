#include "check/bytes.h"

#include "check/sum.h"
#include "support/bits.h"

/* Stores are compared within a window of bytes that is centred on the first. */
enum { WINDOW = 128, ACCESS_BYTES = 8 };

/* One byte of a value, by its place in memory. */
struct byte {
  struct term *whole;
  unsigned index;
};

static unsigned size_of(const struct term *value) { return value->key.width / 8; }

static unsigned shift_of(const struct observables *observables, unsigned size, unsigned index) {
  return 8 * (observables->prover->graph->is_big_endian ? size - 1 - index : index);
}

static struct term *byte_term(struct observables *observables, struct byte byte) {
  return term_field(&observables->prover->terms, byte.whole,
                    shift_of(observables, size_of(byte.whole), byte.index), 8);
}

/* Fills in the bytes that are still missing from a value that begins `distance` bytes on. */
static void take_bytes(struct byte *bytes, unsigned size, struct term *value, int64_t distance) {
  for (unsigned i = 0; i < size; i++)
    if (!bytes[i].whole && i - (uint64_t)distance < size_of(value))
      bytes[i] = (struct byte){value, (unsigned)(i - (uint64_t)distance)};
}

static struct term *assembled(struct observables *observables, const struct byte *bytes,
                              unsigned size) {
  struct terms *terms = &observables->prover->terms;
  bool is_whole = size_of(bytes->whole) == size;
  for (unsigned i = 0; i < size; i++)
    is_whole &= bytes[i].whole == bytes->whole && bytes[i].index == i;
  if (is_whole)
    return bytes->whole;
  struct term *value = term_const(terms, 8 * size, 0);
  for (unsigned i = 0; i < size; i++)
    value = term_with_field(terms, value, shift_of(observables, size, i),
                            byte_term(observables, bytes[i]));
  return value;
}

struct term *bytes_loaded(struct observables *observables, unsigned position, struct term *address,
                          unsigned width) {
  struct terms *terms = &observables->prover->terms;
  struct byte bytes[ACCESS_BYTES] = {{NULL, 0}};
  const unsigned size = width / 8;
  int64_t distance = 0;
  for (; position > 0; position--) {
    const struct event *event = &observables->events.items[position - 1];
    if (event->kind == EVENT_OPAQUE ||
        (event->kind == EVENT_STORE && !constant_distance(address, event->address, &distance)))
      break;
    if (event->kind == EVENT_STORE)
      take_bytes(bytes, size, event->value, distance);
  }
  for (unsigned i = 0; i < observables->contents.count; i++) {
    const struct content *known = &observables->contents.items[i];
    if (known->position == position && constant_distance(address, known->address, &distance))
      take_bytes(bytes, size, known->value, distance);
  }
  struct term *fresh = term_unknown(terms, width, TAG_LOADED, term_name(position, address->id));
  STACK_PUSH(terms->arena, observables->contents) = (struct content){position, address, fresh};
  for (unsigned i = 0; i < ACCESS_BYTES; i++)
    bytes[i] = bytes[i].whole ? bytes[i] : (struct byte){fresh, i};
  return assembled(observables, bytes, size);
}

bool bytes_are_touched(const struct observables *observables, const struct risk *load) {
  uint64_t untouched = low_mask(load->width / 8);
  for (unsigned i = 0; i < observables->risks.count; i++) {
    const struct risk *old = &observables->risks.items[i];
    int64_t distance = 0;
    if (old->code != EXPR_MEM || old->guard || old->stretch != load->stretch ||
        !constant_distance(load->operand[0], old->operand[0], &distance))
      continue;
    for (unsigned byte = 0; byte < load->width / 8; byte++)
      untouched &= byte - (uint64_t)distance < old->width / 8 ? ~single_bit(byte) : UINT64_MAX;
  }
  return !untouched;
}

/* Writes a store into the window, and what it overwrites into `before` unless that is null. */
static bool paint(struct observables *observables, struct term *centre, const struct event *store,
                  struct byte *window, struct byte *before, unsigned position) {
  int64_t distance = 0;
  if (store->kind != EVENT_STORE || !constant_distance(centre, store->address, &distance) ||
      distance < -WINDOW / 2 || distance > WINDOW / 2 - ACCESS_BYTES)
    return false;
  struct term *overwritten =
      before ? bytes_loaded(observables, position, store->address, store->value->key.width) : NULL;
  for (unsigned i = 0; i < size_of(store->value); i++) {
    const int64_t place = WINDOW / 2 + distance + i;
    if (before)
      before[place] = (struct byte){overwritten, i};
    else if (window[place].whole)
      return false; /* Stores that happen at once must not overlap. */
    window[place] = (struct byte){store->value, i};
  }
  return true;
}

static bool covers(const struct byte *old, const struct byte *new) {
  for (unsigned i = 0; i < WINDOW; i++)
    if (new[i].whole && !old[i].whole)
      return false;
  return true;
}

unsigned bytes_match_stores(struct observables *observables, unsigned position,
                            const struct event *stores, unsigned count) {
  struct byte new[WINDOW] = {{NULL, 0}};
  struct byte old[WINDOW] = {{NULL, 0}};
  struct byte before[WINDOW];
  for (unsigned i = 0; i < count; i++)
    if (!paint(observables, stores->address, &stores[i], new, NULL, position))
      return 0;
  unsigned end = position;
  while (!covers(old, new))
    if (end == observables->events.count ||
        !paint(observables, stores->address, &observables->events.items[end++], old, before,
               position))
      return 0;
  for (unsigned i = 0; i < WINDOW; i++)
    if (old[i].whole &&
        !prove_equal(observables->prover, byte_term(observables, old[i]),
                     byte_term(observables, new[i].whole ? new[i] : before[i]), UINT64_MAX))
      return 0;
  return end - position;
}
