/* Schedules of a few insns: each kind of dependence, kept and broken. */
#include "check/order.h"
#include "support/bits.h"
#include "unit/test.h"

/* A move from JUNK is a clobber. */
enum { JUNK = 4, REGISTERS = 5, MOST_INSNS = 4 };

/* It sets `target` from `source`. Register 0 is read-only in these tests, and 1 outlives them. */
struct move {
  unsigned place, target, source, traits;
};

static bool oracle_says(void *oracle, unsigned earlier, unsigned later) {
  CHECK(earlier < later);
  return *(bool *)oracle;
}

static const char *judge(const struct move *before, const struct move *after, unsigned count,
                         bool overlap) {
  static const bool outlives[REGISTERS] = {true, true, false, false};
  struct register_access accesses[2][MOST_INSNS][2];
  struct order_insn insns[2][MOST_INSNS];
  for (unsigned side = 0; side < 2; side++)
    for (unsigned i = 0; i < count; i++) {
      const struct move *move = &(side ? after : before)[i];
      accesses[side][i][0] = (struct register_access){move->target, true, move->source == JUNK};
      accesses[side][i][1] = (struct register_access){move->source, false, false};
      insns[side][i] = (struct order_insn){move->place, move->traits, accesses[side][i], 2};
    }
  return check_order(
      &(struct reordering){insns[0], insns[1], count, outlives, REGISTERS, oracle_says, &overlap});
}

static bool may_swap(struct move first, struct move second, bool overlap) {
  second.place = 1;
  return !judge((struct move[]){first, second}, (struct move[]){second, first}, 2, overlap);
}

static bool may_swap_traits(unsigned first, unsigned second, bool overlap) {
  return may_swap((struct move){0, 2, 0, first}, (struct move){0, 3, 0, second}, overlap);
}

static void register_dependences(void) {
  CHECK(may_swap((struct move){0, 1, 0, 0}, (struct move){0, 2, 0, 0}, true));
  CHECK(!may_swap((struct move){0, 2, 0, 0}, (struct move){0, 1, 2, 0}, false));
  CHECK(!may_swap((struct move){0, 1, 2, 0}, (struct move){0, 2, 0, 0}, false));
  CHECK(!may_swap((struct move){0, 1, 0, 0}, (struct move){0, 1, 2, 0}, false));
  CHECK(may_swap((struct move){0, 2, 0, 0}, (struct move){0, 2, 3, 0}, false));
}

static void clobbers(void) {
  CHECK(may_swap((struct move){0, 1, JUNK, 0}, (struct move){0, 1, JUNK, 0}, false));
  CHECK(!may_swap((struct move){0, 1, JUNK, 0}, (struct move){0, 1, 0, 0}, false));
  CHECK(!may_swap((struct move){0, 1, 2, 0}, (struct move){0, 2, JUNK, 0}, false));
}

static void renaming(void) {
  const struct move before[] = {{0, 2, 0, 0}, {1, 1, 2, 0}, {2, 2, 0, 0}, {3, 1, 2, 0}};
  const struct move whole[] = {{0, 2, 0, 0}, {2, 3, 0, 0}, {1, 1, 2, 0}, {3, 1, 3, 0}};
  const struct move partial[] = {{0, 2, 0, 0}, {2, 3, 0, 0}, {1, 1, 2, 0}, {3, 1, 2, 0}};
  const struct move into_live[] = {{0, 2, 0, 0}, {1, 1, 2, 0}, {2, 0, 0, 0}, {3, 1, 0, 0}};
  const struct move repeated[] = {{0, 2, 0, 0}, {1, 1, 2, 0}, {0, 2, 0, 0}, {3, 1, 2, 0}};
  CHECK(!judge(before, whole, COUNT_OF(before), false));
  CHECK_STRING(judge(before, partial, COUNT_OF(before), false),
               "a read of a register sees another write");
  CHECK_STRING(judge(before, into_live, COUNT_OF(before), false),
               "a register leaves the block with another value");
  CHECK_STRING(judge(before, repeated, COUNT_OF(before), false), "the insns are not the same");
}

static void memory_and_barriers(void) {
  CHECK(may_swap_traits(ORDER_LOADS, ORDER_LOADS, true));
  CHECK(may_swap_traits(ORDER_STORES, ORDER_LOADS, false));
  CHECK(!may_swap_traits(ORDER_STORES, ORDER_LOADS, true));
  CHECK(!may_swap_traits(ORDER_LOADS, ORDER_STORES, true));
  CHECK(!may_swap_traits(ORDER_STORES, ORDER_STORES, true));
  CHECK(!may_swap_traits(ORDER_LOADS | ORDER_VOLATILE, ORDER_LOADS | ORDER_VOLATILE, false));
  CHECK(!may_swap_traits(ORDER_FRAME_RELATED, ORDER_FRAME_RELATED, false));
  CHECK(!may_swap_traits(ORDER_LOADS, ORDER_MOVES_STACK, false));
  CHECK(!may_swap_traits(ORDER_MOVES_STACK, ORDER_STORES, false));
  CHECK(!may_swap_traits(ORDER_BARRIER, 0, false));
  CHECK(!may_swap_traits(0, ORDER_BARRIER, false));
}

int main(void) {
  RUN(register_dependences);
  RUN(clobbers);
  RUN(renaming);
  RUN(memory_and_barriers);
  return test_status();
}
