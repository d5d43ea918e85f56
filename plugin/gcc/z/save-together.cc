/* Has a leaf save its registers with one insn.
 *
 *   before:  ldgr f0,r9                 after:  stmg r9,r11,72(r15)
 *            ldgr f2,r10
 *            ldgr f4,r11
 *
 * GCC copies each to a floating-point register and back, however many there are. Every caller
 * provides a place for them all, unless stacks are packed. */
#include "gcc/z/registers.h"

extern "C" {
#include "check/settings.h"
#include "passes/registers/shrink-wrap.h"
#include "support/bits.h"
}

namespace {

unsigned cost_of(const desc *description, const char *save, const char *restore) {
  const auto cost = [&](const desc_insn *record) {
    return optimize_function_for_size_p(cfun) ? record->bytes : MAX(record->timing->micro_ops, 1);
  };
  return cost(desc_find(description, save)) + cost(desc_find(description, restore));
}

/* The ABI's area is that of r2 to r15. */
save_duties duties_of(const s390_frame_layout &layout) {
  save_duties duties = {0, 0, UNITS_PER_LONG, 2 * UNITS_PER_LONG, 16 * UNITS_PER_LONG};
  for (int regno = 0; GENERAL_REGNO_P(regno); regno++) {
    duties.preserved |= layout.gpr_save_slots[regno] != SAVE_SLOT_NONE ? single_bit(regno) : 0;
    duties.shared |= belongs_to_user(regno) ? single_bit(regno) : 0;
  }
  return duties;
}

/* As GCC's prologue and epilogue read the layout. */
register_range range_in(const s390_frame_layout &layout, int first, int last) {
  return {first, last,
          int(layout.gprs_offset) + (first - layout.first_save_gpr_slot) * UNITS_PER_LONG};
}

} // namespace

void family_save_together(const pass_context &context) {
  s390_frame_layout layout = cfun->machine->frame_layout;
  const save_duties duties = duties_of(layout);
  if (TARGET_PACKED_STACK || cfun->stdarg || layout.first_save_gpr != -1 ||
      population(duties.preserved) * cost_of(context.desc, "ldgr", "lgdr") <
          cost_of(context.desc, "stmg", "lmg"))
    return;
  const int first = trailing_zeros(duties.preserved), last = bit_length(duties.preserved) - 1;
  if (duties.shared & low_mask(last + 1) & ~low_mask(first))
    return;
  for (uint64_t rest = duties.preserved; rest; rest &= rest - 1)
    layout.gpr_save_slots[trailing_zeros(rest)] = SAVE_SLOT_STACK;
  layout.first_save_gpr = layout.first_restore_gpr = layout.first_save_gpr_slot = first;
  layout.last_save_gpr = layout.last_restore_gpr = layout.last_save_gpr_slot = last;
  layout.gprs_offset = first * UNITS_PER_LONG;
  const char *refusal =
      check_saves(&duties, range_in(layout, layout.first_save_gpr, layout.last_save_gpr),
                  range_in(layout, layout.first_restore_gpr, layout.last_restore_gpr));
  if (!refusal)
    cfun->machine->frame_layout = layout;
  tell_of_edit(context, nullptr,
               {DECL_SOURCE_LOCATION(current_function_decl), "", "",
                2.0 * (population(duties.preserved) - 1)},
               SAVED_TOGETHER, refusal ? refusal : "");
}
