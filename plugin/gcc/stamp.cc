/* Gathers what the stamp says. Nothing in it depends on a path, on -g or on report=. */
#define INCLUDE_SET
#include "gcc/family.h"
#include "gcc/unit.h"

extern "C" {
#include "desc/line.h"
#include "report/stamp.h"
}

namespace {

std::set<std::pair<std::string, std::string>> descriptions; /* Names and digests. */
std::string unit_id;

} // namespace

/* The name of a function that GCC made may be random. */
void stamp_change(settings *settings, uint64_t edits_made) {
  descriptions.emplace(*family_tuned_cpu() ? family_tuned_cpu() : family_isa(), STAMP_BUILT_IN);
  size_t count = 0;
  const desc_text *texts = settings_overrides(settings, &count);
  for (const desc_text &text : make_array_slice(texts, count))
    descriptions.emplace(lbasename(text.name), digest(text.bytes, text.size));
  unsigned insns = 0;
  for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
    insns += NONDEBUG_INSN_P(insn);
  unit_id = digest({unit_id, DECL_ARTIFICIAL(current_function_decl) ? "" : current_symbol(),
                    std::to_string(edits_made), std::to_string(insns), std::to_string(flag_pic)});
}

std::string print_stamp() {
  for (const auto &[name, sum] : descriptions)
    stamp_print_note(asm_out_file, name.c_str(), sum.c_str());
  if (!unit_id.empty() && !flag_no_ident)
    stamp_print_unit(asm_out_file, unit_id.c_str());
  return unit_id;
}
