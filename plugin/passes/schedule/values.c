#include "passes/schedule/values.h"

#include "support/bits.h"

#include <sys/param.h>

/* An access, chained to the one before it of the same register. */
struct chained {
  const struct sched_access *access;
  const struct chained *earlier;
  struct value *value;
  unsigned op;
};

static void join_value(struct values *values, struct chained *entry) {
  const struct sched_access *access = entry->access;
  if (entry->earlier && (!access->is_write || entry->earlier->op == entry->op)) {
    entry->value = entry->earlier->value;
  } else {
    entry->value = &values->items[values->count++];
    *entry->value =
        (struct value){.reg = access->reg, .names = UINT64_MAX, .is_live_in = !access->is_write};
  }
  entry->value->ops |= single_bit(entry->op);
  entry->value->writers |= access->is_write ? single_bit(entry->op) : 0;
  entry->value->names &= entry->value->is_live_in ? 0 : access->names;
}

/* Dead writes may pass each other: nearly every arithmetic instruction of some machines makes one,
 * of the flags. */
static void add_dependences(struct values *values, const struct chained *entry) {
  for (const struct chained *other = entry->earlier; other; other = other->earlier) {
    const struct sched_access *first = other->access;
    const struct sched_access *second = entry->access;
    if (other->op == entry->op || (!first->is_write && !second->is_write) ||
        (first->is_dead && second->is_dead))
      continue;
    values->after[entry->op] |= single_bit(other->op);
    if (other->value == entry->value || (!other->value->names && !entry->value->names))
      values->after_renaming[entry->op] |= single_bit(other->op);
    else
      values->can_rename = true;
  }
}

struct values *values_create(struct arena *arena, const struct sched_region *region) {
  const struct sched_op *body = sched_body(region);
  unsigned access_count = 0;
  for (unsigned op = 0; op < region->body_count; op++)
    access_count += body[op].access_count;
  struct values *values = ARENA_NEW(arena, struct values, 1);
  values->region = region;
  values->items = ARENA_NEW(arena, struct value, access_count);
  struct chained *entries = ARENA_NEW(arena, struct chained, access_count);

  const struct chained *latest[SCHED_MAX_REGISTERS] = {0};
  struct chained *entry = entries;
  for (unsigned op = 0; op < region->body_count; op++) {
    values->after[op] = values->after_renaming[op] = body[op].after;
    for (unsigned i = 0; i < body[op].access_count; i++, entry++) {
      const struct sched_access *access = &body[op].accesses[i];
      *entry = (struct chained){.access = access, .earlier = latest[access->reg], .op = op};
      join_value(values, entry);
      latest[access->reg] = entry;
    }
  }
  for (uint64_t live = region->live_out; live; live &= live - 1) {
    const struct chained *last = latest[trailing_zeros(live)];
    if (last) {
      last->value->is_live_out = true;
      last->value->names = 0;
    }
  }
  for (unsigned i = 0; i < access_count; i++)
    add_dependences(values, &entries[i]);
  return values;
}

/* Bit N: the value holds its register just after the op in position N. */
static uint64_t value_lifetime(const struct value *value, const uint8_t *positions) {
  unsigned from = value->is_live_in ? 0 : SCHED_MAX_BODY;
  unsigned until = value->is_live_out ? SCHED_MAX_BODY : 0;
  for (uint64_t ops = value->ops; ops; ops &= ops - 1) {
    const unsigned op = trailing_zeros(ops);
    from = MIN(from, positions[op]);
    until = MAX(until, positions[op] + (value->writers & single_bit(op) ? 1U : 0U));
  }
  return low_mask(until) & ~low_mask(from);
}

static bool move_value(const struct value *value, uint64_t span, uint64_t *held,
                       struct sched_renaming *renaming) {
  for (uint64_t names = value->names; names; names &= names - 1) {
    const unsigned reg = trailing_zeros(names);
    if (held[reg] & span || renaming->count == SCHED_MAX_BODY)
      continue;
    held[reg] |= span;
    renaming->renames[renaming->count++] = (struct sched_rename){value->ops, value->reg, reg};
    return true;
  }
  return false;
}

bool values_assign(const struct values *values, const struct sched_order *order,
                   struct sched_renaming *renaming) {
  uint8_t positions[SCHED_MAX_BODY] = {0};
  for (unsigned i = 0; i < values->region->body_count; i++)
    positions[order->ops[i]] = (uint8_t)i;
  const struct value *const end = values->items + values->count;

  uint64_t held[SCHED_RENAMABLE_REGISTERS] = {0};
  uint64_t passing_through = values->region->live_out;
  for (const struct value *value = values->items; value < end; value++)
    if (!value->names && value->reg < SCHED_RENAMABLE_REGISTERS) {
      held[value->reg] |= value_lifetime(value, positions);
      passing_through &= ~single_bit(value->reg);
    }
  for (; passing_through; passing_through &= passing_through - 1)
    held[trailing_zeros(passing_through)] = UINT64_MAX;

  const struct value *displaced[SCHED_MAX_BODY];
  unsigned displaced_count = 0;
  for (const struct value *value = values->items; value < end; value++) {
    const uint64_t span = value->names ? value_lifetime(value, positions) : 0;
    if (!span)
      continue;
    if (!(held[value->reg] & span))
      held[value->reg] |= span;
    else if (displaced_count == SCHED_MAX_BODY)
      return false;
    else
      displaced[displaced_count++] = value;
  }
  renaming->count = 0;
  for (unsigned i = 0; i < displaced_count; i++)
    if (!move_value(displaced[i], value_lifetime(displaced[i], positions), held, renaming))
      return false;
  return true;
}
