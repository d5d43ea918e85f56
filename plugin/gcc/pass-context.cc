/* Tells of edits: remarks for -fopt-info, lines in the pass's dump, and the unit's report. */
#include "gcc/pass-context.h"

namespace {

location_t position_of(const rtx_insn *insn) {
  if (insn && INSN_P(insn) && INSN_HAS_LOCATION(insn))
    return INSN_LOCATION(insn);
  return DECL_SOURCE_LOCATION(current_function_decl);
}

int uid_of(const rtx_insn *insn) { return insn ? INSN_UID(insn) : 0; }

} // namespace

void pass_context::record_edit(const char *rewrite, const rtx_insn *insn,
                               const code_change &code) const {
  tally.made++;
  report.add(rewrite, tally.made, position_of(insn), code, "");
  if (dump_file)
    fprintf(dump_file, "edit %" PRIu64 ": %s at insn %d\n", tally.made, rewrite, uid_of(insn));
  if (dump_enabled_p())
    dump_printf_loc(MSG_OPTIMIZED_LOCATIONS,
                    dump_user_location_t::from_location_t(position_of(insn)),
                    "isaopt: %s in '%s'\n", rewrite, current_function_name());
}

void pass_context::record_refusal(const char *rewrite, const rtx_insn *insn, const char *reason,
                                  const code_change &code) const {
  tally.refused++;
  report.add(rewrite, tally.refused, position_of(insn), code, reason);
  if (dump_file)
    fprintf(dump_file, "refusal %" PRIu64 ": %s at insn %d: %s\n", tally.refused, rewrite,
            uid_of(insn), reason);
  if (dump_enabled_p())
    dump_printf_loc(
        MSG_MISSED_OPTIMIZATION, dump_user_location_t::from_location_t(position_of(insn)),
        "isaopt: the checker refused %s in '%s': %s\n", rewrite, current_function_name(), reason);
  if (options.refusal_is_error)
    error_at(position_of(insn), "isaopt: the checker refused %s: %s", rewrite, reason);
}
