/* Trims the padding that is executed, once lengths are known. */
#include "gcc/insn-printer.h"
#include "gcc/session.h"

#include "insn-addr.h"

extern "C" {
#include "check/settings.h"
#include "passes/loop/padding.h"
}

namespace {

bool user_chose_alignment() {
  return global_options_set.x_str_align_loops || global_options_set.x_str_align_jumps ||
         global_options_set.x_str_align_labels;
}

bool is_fallen_into(rtx_insn *label) {
  const rtx_insn *before = prev_nonnote_nondebug_insn(label);
  return before && INSN_P(before);
}

/* GCC has no way to set a label's alignment, but to give it that of another. */
void limit_padding(rtx_insn *label, int log, unsigned most) {
  auto_vec<rtx, 2> pair;
  pair.quick_push(label);
  pair.quick_push(gen_label_rtx());
  update_alignments(pair);
  if (most < NOP_BYTES)
    return;
  const std::string text = ".p2align " + std::to_string(log) + ",," + std::to_string(most);
  rtx directive = gen_rtx_ASM_INPUT_loc(VOIDmode, ggc_strdup(text.c_str()), OWN_ASM_LOCATION);
  INSN_ADDRESSES_NEW(emit_insn_before_noloc(directive, label, nullptr),
                     INSN_ADDRESSES(INSN_UID(label)));
}

void trim(const pass_context &context, rtx_insn *label, int code_bytes) {
  const align_flags_tuple alignment = label_to_alignment(label).levels[0];
  const unsigned allowed = alignment.maxskip ? alignment.maxskip : (1U << alignment.log) - 1;
  const unsigned most = code_bytes > 0 ? useful_padding(1U << alignment.log, code_bytes) : 0;
  if (most / NOP_BYTES >= allowed / NOP_BYTES || !context.may_edit())
    return;
  const rtx_insn *first = next_active_insn(label);
  const edit_description told = {first && INSN_HAS_LOCATION(first)
                                     ? INSN_LOCATION(first)
                                     : DECL_SOURCE_LOCATION(current_function_decl),
                                 "", ""};
  const char *refusal = check_padding({1U << alignment.log, allowed}, {1U << alignment.log, most});
  if (!refusal)
    limit_padding(label, alignment.log, most);
  tell_of_edit(context, nullptr, told, PADDING_REWRITE, refusal ? refusal : "");
}

} // namespace

/* A loop's code ends with the last branch back to its label, or where control stops falling before
 * that. A label with no branch back to it heads no loop. */
void trim_padding(const pass_context &context) {
  if (user_chose_alignment() || 1U << align_loops.levels[0].log <= NOP_BYTES)
    return;
  std::map<const_rtx, int> loop_ends;
  int run_end = -1;
  for (rtx_insn *rtl = get_last_insn(), *earlier = nullptr; rtl; rtl = earlier) {
    earlier = PREV_INSN(rtl);
    if (BARRIER_P(rtl)) {
      run_end = -1;
    } else if (NONDEBUG_INSN_P(rtl)) {
      const int end = INSN_ADDRESSES(INSN_UID(rtl)) + get_attr_length(rtl);
      run_end = run_end < 0 ? end : run_end;
      if (JUMP_P(rtl))
        loop_ends.emplace(JUMP_LABEL(rtl), end);
    } else if (LABEL_P(rtl) && is_fallen_into(rtl)) {
      const int start = INSN_ADDRESSES(INSN_UID(rtl));
      trim(context, rtl, std::min(loop_ends.emplace(rtl, start).first->second, run_end) - start);
    }
  }
}
