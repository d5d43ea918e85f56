#include "gcc/bit-passes.h"

#include "gcc/flag-forms.h"
#include "gcc/lower.h"
#include "gcc/propose-rotate.h"

extern "C" {
#include "passes/passes.h"
}

static reg_id new_pseudo(host *base, register_kind kind, unsigned width) {
  const machine_mode mode =
      kind == REGISTER_FLAGS ? E_CCmode : machine_mode(int_mode_for_size(width, 0).require());
  return lift_register(lifted_function::of(base), REGNO(gen_reg_rtx(mode)));
}

static bool may_edit(host *base) { return lifted_function::of(base).context.may_edit(); }

/* The insn that a remark points at: the last that the edit removes from its first block. */
static const rtx_insn *subject_of(const edit *change) {
  const rtx_insn *subject = nullptr;
  for (unsigned i = 0; i < change->revision_count && !subject; i++)
    for (gap changes = {}; revision_next_gap(&change->revisions[i], &changes);)
      for (const insn *gone = changes.removed; gone != changes.following; gone = gone->next)
        subject = rtl_of(gone);
  return subject;
}

static code_change code_of(const reporter &report, const edit *change) {
  code_change code;
  for (unsigned i = 0; i < change->revision_count; i++) {
    for (gap changes = {}; revision_next_gap(&change->revisions[i], &changes);) {
      for (const insn *gone = changes.removed; gone != changes.following; gone = gone->next)
        code.before += report.listing(rtl_of(gone));
      for (unsigned added = 0; added < changes.added_count; added++)
        code.after += report.listing(rtl_of(changes.added[added]));
    }
  }
  return code;
}

static bool apply(host *base, const edit *change, const char *name) {
  lifted_function &function = lifted_function::of(base);
  const rtx_insn *subject = subject_of(change);
  const code_change code = code_of(function.context.report, change);
  if (!commit_edit(function, change))
    return false;
  function.context.record_edit(name, subject, code);
  if (dump_file)
    edit_print(dump_file, change);
  return true;
}

static void report_refusal(host *base, const edit *change, const char *name, const char *reason) {
  const pass_context &context = lifted_function::of(base).context;
  context.record_refusal(name, subject_of(change), reason, code_of(context.report, change));
  if (dump_file)
    edit_print(dump_file, change);
}

/* Control can come back into these with registers that no edge accounts for. */
static bool has_hidden_entries() {
  return cfun->calls_setjmp || cfun->has_nonlocal_label || crtl->calls_eh_return;
}

void run_bit_passes(const pass_context &context) {
  if (has_hidden_entries())
    return;
  lifted_function function(context);
  function.select = propose_effects;
  function.keeping_upper_bits = propose_keeping_upper_bits;
  function.select_rotate = propose_rotate;
  function.price = price_insn;
  function.new_pseudo = new_pseudo;
  function.can_widen = can_widen_pseudo;
  function.new_flags = new_flags_pseudo;
  function.select_flagged = propose_flagged;
  function.select_decided = propose_decided;
  function.may_edit = may_edit;
  function.apply = apply;
  function.report_refusal = report_refusal;

  const std::unique_ptr<arena, void (*)(arena *)> memory(arena_create(), arena_destroy);
  lift_function(function, memory.get(), reload_completed ? STAGE_LATE : STAGE_EARLY);
  if (dump_file && dump_flags & TDF_DETAILS)
    graph_print(dump_file, function.graph);
  editor *session = editor_create(function.graph, &function, context.desc);
  if (!session)
    return;
  run_peepholes(session, context.options.passes);
  if (session->edit_count) {
    withdraw_stale_claims(function, session->disturbances);
    remove_decided_branches(function);
    /* single_set believes REG_UNUSED notes, so they must not stay stale. */
    df_note_add_problem();
    df_analyze();
  }
  editor_destroy(session);
}
