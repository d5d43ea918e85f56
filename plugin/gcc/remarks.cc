/* Tells of edits: remarks for -fopt-info, lines in the pass's dump, and the unit's record. */
#include "gcc/insn-printer.h"
#include "gcc/lifted.h"
#include "gcc/unit.h"

#include <cmath>

namespace {

/* Names no folder, since a build may use a new one each time. The patterns tell apart the copies
 * of a function that other macros or flags give. */
std::string current_function_id() {
  std::string patterns;
  for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
    if (NONDEBUG_INSN_P(insn))
      patterns += std::to_string(INSN_CODE(insn)) + ',';
  const char *file = DECL_SOURCE_FILE(current_function_decl);
  return digest({IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(current_function_decl)),
                 file ? lbasename(file) : "", std::to_string(flag_pic), patterns});
}

record_place place_of(location_t where) {
  const expanded_location position = expand_location(where);
  return {position.file ? true_file_name(position.file) : unit_source(), unsigned(position.line)};
}

/* Lines of assembly, or of RTL where it has none yet. */
std::string listing(rtx_insn *insn) {
  const char *assembly = !insn ? "" : reload_completed ? print_as_assembly(insn) : nullptr;
  if (assembly && strcmp(assembly, "#") != 0)
    return assembly;
  std::string pattern = str_pattern_slim(PATTERN(insn));
  std::replace(pattern.begin(), pattern.end(), '\n', ' ');
  const_rtx set = reload_completed ? nullptr : single_set(insn);
  const auto is_register = [](const_rtx x) { return REG_P(SUBREG_P(x) ? SUBREG_REG(x) : x); };
  const bool is_copy = set && is_register(SET_DEST(set)) && is_register(SET_SRC(set));
  return pattern + (is_copy ? RECORD_COPY_MARK : "\n");
}

/* Empty without a profile. */
std::string savings_by_profile(const edit_description &told) {
  const profile_count calls = ENTRY_BLOCK_PTR_FOR_FN(cfun)->count.ipa();
  if (profile_status_for_fn(cfun) != PROFILE_READ || !calls.nonzero_p())
    return "";
  const auto in_all = [&](double each) {
    return std::to_string(llround(each * double(calls.to_gcov_type())));
  };
  return ", saving " + in_all(told.executions_saved) + " instructions" +
         (told.cycles_saved > 0 ? " and " + in_all(told.cycles_saved) + " modelled cycles" : "");
}

} // namespace

void record_current_function(recorder &record) {
  static int last_recorded = -1;
  if (record.folder_count && std::exchange(last_recorded, cfun->funcdef_no) != cfun->funcdef_no)
    recorder_begin_function(&record, {current_function_name(), current_function_id().c_str(),
                                      place_of(DECL_SOURCE_LOCATION(current_function_decl)),
                                      nullptr, 0, current_symbol(), family_tuned_cpu(),
                                      RECORD_UNMEASURED, RECORD_UNMEASURED});
}

/* It points at the last insn that it removes from its first block. A move shows only among the
 * insns that stay. */
edit_description describe_edit(const recorder &record, const edit *change) {
  edit_description told = {DECL_SOURCE_LOCATION(current_function_decl), "", "",
                           dump_enabled_p() ? edit_executions_saved(change) : 0,
                           change->saved_cycles};
  const bool is_motion = record.folder_count && edit_is_motion(change);
  const insn *subject = nullptr;
  for (const revision &revised : make_array_slice(change->revisions, change->revision_count)) {
    for (const insn *old = revised.block->first; old; old = old->next) {
      const bool goes = !revision_keeps(&revised, old);
      subject = goes && (!subject || subject->block == old->block) ? old : subject;
      told.before += record.folder_count && (is_motion || goes) ? listing(rtl_of(old)) : "";
    }
    for (const insn *now : make_array_slice(revised.insns, revised.count))
      told.after += record.folder_count && (is_motion || !now->block) ? listing(rtl_of(now)) : "";
  }
  if (subject && INSN_HAS_LOCATION(rtl_of(subject)))
    told.where = INSN_LOCATION(rtl_of(subject));
  return told;
}

/* Where a new jump leads may have no label yet. */
edit_description describe_step(const recorder &record, const layout_step &step) {
  rtx_insn *subject = rtl_of(step.subject);
  edit_description told = {INSN_HAS_LOCATION(subject) ? INSN_LOCATION(subject)
                                                      : DECL_SOURCE_LOCATION(current_function_decl),
                           "", "", step.executions_saved};
  if (!record.folder_count)
    return told;
  told.before = step.removes_subject ? listing(subject) : "";
  for (const insn *copied : make_array_slice(step.copied, step.copied_count))
    told.after += listing(rtl_of(copied));
  if (step.adds_jump) {
    const std::string jump = listing(
        make_detached_insn(gen_rtx_SET(pc_rtx, gen_rtx_LABEL_REF(VOIDmode, JUMP_LABEL(subject)))));
    told.after += jump.substr(0, jump.find('.')) + "...\n";
  }
  return told;
}

void tell_of_edit(const pass_context &context, const edit *change, const edit_description &told,
                  const char *rewrite, const char *refusal) {
  const record_place place = context.record.folder_count ? place_of(told.where) : record_place{};
  const char_span line =
      place.file ? location_get_source_line(place.file, int(place.line)) : char_span(nullptr, 0);
  const uint64_t number = recorder_add(
      &context.record,
      {rewrite, 0, place, std::string(line ? line.get_buffer() : "", line.length()).c_str(),
       told.before.c_str(), told.after.c_str(), refusal});
  const dump_user_location_t where = dump_user_location_t::from_location_t(told.where);
  if (dump_enabled_p() && !*refusal)
    dump_printf_loc(MSG_OPTIMIZED_LOCATIONS, where, "isaopt: %s in '%s'%s\n", rewrite,
                    current_function_name(), savings_by_profile(told).c_str());
  else if (dump_enabled_p())
    dump_printf_loc(MSG_MISSED_OPTIMIZATION, where, "isaopt: the checker refused %s in '%s': %s\n",
                    rewrite, current_function_name(), refusal);
  if (dump_file) {
    fprintf(dump_file, "%s %" PRIu64 ": %s %s\n", *refusal ? "refusal" : "edit", number, rewrite,
            refusal);
    if (change)
      edit_print(dump_file, change);
  }
  if (*refusal && context.options.refusal_is_error)
    error_at(told.where, "isaopt: the checker refused %s: %s", rewrite, refusal);
}
