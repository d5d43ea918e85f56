/* An insn and a jump change places: each condition, met and broken. */
#include "check/crossing.h"
#include "unit/test.h"

enum { FREE, ELSEWHERE, RESERVED, UNRELATED, REGISTERS };

static struct register_access read_of(unsigned reg) {
  return (struct register_access){reg, false, false};
}

static struct register_access write_of(unsigned reg) {
  return (struct register_access){reg, true, false};
}

static struct register_access clobber_of(unsigned reg) {
  return (struct register_access){reg, true, true};
}

static const bool needed_elsewhere[REGISTERS] = {[ELSEWHERE] = true};
static const bool is_reserved[REGISTERS] = {[RESERVED] = true};

static bool may_cross(struct register_access by_insn, struct register_access by_jump) {
  return !check_crossing(&(struct jump_crossing){{0, 0, &by_insn, 1},
                                                 {1, ORDER_BARRIER, &by_jump, 1},
                                                 needed_elsewhere,
                                                 is_reserved,
                                                 true,
                                                 false});
}

static void registers_of_the_jump(void) {
  CHECK(may_cross(write_of(FREE), read_of(UNRELATED)));
  CHECK(may_cross(read_of(FREE), read_of(FREE)));
  CHECK(may_cross(clobber_of(FREE), clobber_of(FREE)));
  CHECK(!may_cross(write_of(FREE), read_of(FREE)));
  CHECK(!may_cross(read_of(FREE), write_of(FREE)));
  CHECK(!may_cross(write_of(FREE), clobber_of(FREE)));
  CHECK(!may_cross(clobber_of(FREE), write_of(FREE)));
}

static void registers_that_others_need(void) {
  CHECK(may_cross(read_of(ELSEWHERE), read_of(UNRELATED)));
  CHECK(!may_cross(write_of(ELSEWHERE), read_of(UNRELATED)));
  CHECK(!may_cross(clobber_of(ELSEWHERE), read_of(UNRELATED)));
  CHECK(may_cross(clobber_of(RESERVED), read_of(UNRELATED)));
  CHECK(!may_cross(write_of(RESERVED), read_of(UNRELATED)));
}

static bool traits_may_cross(unsigned of_insn, unsigned of_jump) {
  return !check_crossing(&(struct jump_crossing){
      .insn.traits = of_insn, .jump.traits = ORDER_BARRIER | of_jump, .is_sole_way_in = true});
}

static void effects(void) {
  CHECK(traits_may_cross(ORDER_LOADS, 0));
  CHECK(!traits_may_cross(ORDER_LOADS, ORDER_STORES));
  CHECK(!traits_may_cross(ORDER_STORES, 0));
  CHECK(!traits_may_cross(ORDER_LOADS | ORDER_VOLATILE, 0));
  CHECK(!traits_may_cross(ORDER_FRAME_RELATED, 0));
  CHECK(!traits_may_cross(ORDER_BARRIER, 0));
  CHECK(check_crossing(&(struct jump_crossing){.is_sole_way_in = false}));
  CHECK(check_crossing(&(struct jump_crossing){.is_sole_way_in = true, .speculates_trap = true}));
}

int main(void) {
  RUN(registers_of_the_jump);
  RUN(registers_that_others_need);
  RUN(effects);
  return test_status();
}
