/* Lifts the current function, hands it to the core's passes, and tells of their edits. */
#include "gcc/session.h"

#include "gcc/lifted.h"

#include "cfgcleanup.h"
#include "shrink-wrap.h"

extern "C" {
#include "passes/extend/indices.h"
#include "passes/loop/jumps.h"
#include "passes/passes.h"
#include "passes/registers/shrink-wrap.h"
#include "passes/schedule/pass.h"
}

namespace {

int last_edited_function = -1;

bool function_is_edited() { return last_edited_function == cfun->funcdef_no; }

bool apply_edit(host *base, const edit *change, const char *rewrite) {
  lifted_function &function = lifted_function::of(base);
  const edit_description told = describe_edit(function.context.record, change);
  if (!commit_edit(function, change))
    return false;
  last_edited_function = cfun->funcdef_no;
  tell_of_edit(function.context, change, told, rewrite, "");
  return true;
}

void record_refusal(host *base, const edit *change, const char *rewrite, const char *reason) {
  const pass_context &context = lifted_function::of(base).context;
  tell_of_edit(context, change, describe_edit(context.record, change), rewrite, reason);
}

void apply_new_layout(host *base, const code_layout *old, const code_layout *next,
                      const char *refusal) {
  lifted_function &function = lifted_function::of(base);
  for (const layout_step &step : make_array_slice(next->steps, refusal ? 1 : next->step_count))
    tell_of_edit(function.context, nullptr, describe_step(function.context.record, step),
                 step.rewrite, refusal ? refusal : "");
  if (!refusal)
    commit_layout(function, *old, *next);
}

reg_id make_pseudo(host *base, unsigned width, unsigned flag_mode) {
  const machine_mode mode =
      flag_mode ? family_machine_mode(flag_mode) : int_mode_for_size(width, 0).require();
  return lift_register(lifted_function::of(base), REGNO(gen_reg_rtx(mode)));
}

/* What GCC recognises depends on the function's options, so the answers last only while those do.
 */
selection_cache *cache_for(const desc *description) {
  static selection_cache *cache;
  static std::tuple<const desc *, tree, tree, bool> owner;
  const decltype(owner) now = {description, DECL_FUNCTION_SPECIFIC_TARGET(current_function_decl),
                               DECL_FUNCTION_SPECIFIC_OPTIMIZATION(current_function_decl),
                               optimize_size};
  if (cache && owner != now)
    selection_cache_destroy(cache);
  if (!cache || owner != now)
    cache = selection_cache_create();
  owner = now;
  return cache;
}

class session : lifted_function {
public:
  explicit session(const pass_context &context, void (*annotate)(lifted_function &) = nullptr)
      : lifted_function(context) {
    build = build_insn;
    build_asm = build_asm_insn;
    build_renamed = build_renamed_insn;
    print = print_lifted;
    register_name = [](host *base, reg_id reg) -> const char * {
      return reg_names[of(base).regno_of[reg]];
    };
    has_instruction = family_has_rotate;
    flag_setting_form = [](host *base, const desc_insn *plain) {
      return family_flag_setting_form(of(base).context.desc, plain);
    };
    may_alias = accesses_may_alias;
    new_pseudo = make_pseudo;
    new_pseudo_like = [](host *base, reg_id pseudo) {
      const machine_mode mode = PSEUDO_REGNO_MODE(of(base).regno_of[pseudo]);
      return lift_register(of(base), REGNO(gen_reg_rtx(mode)));
    };
    can_widen = can_widen_pseudo;
    may_edit = [](host *base) { return of(base).context.may_edit(); };
    edits_left = [](host *base) { return of(base).context.edits_left(); };
    apply = apply_edit;
    apply_layout = apply_new_layout;
    report_refusal = record_refusal;
    dump = dump_file;
    if (!can_be_lifted())
      return;
    lift_function(*this, memory.get());
    if (annotate)
      annotate(*this);
    core = editor_create({graph, this, context.desc, cache_for(context.desc)});
    if (dump_file && dump_flags & TDF_DETAILS)
      graph_print(dump_file, graph);
  }

  ~session() {
    if (core && core->edit_count)
      repair_claims(*this, core->lineage);
    if (core && epilogue_completed)
      lay_out();
    if (core && epilogue_completed && function_is_edited())
      note_live_flags(*this);
    if (has_lost_edges) {
      free_dominance_info(CDI_DOMINATORS);
      cleanup_cfg(0);
    }
    if (core)
      editor_destroy(core);
  }

  session(const session &) = delete;
  session &operator=(const session &) = delete;

  void run(bool schedules) {
    dump = dump_file;
    dumps_details = dump_file && dump_flags & TDF_DETAILS;
    if (core && !schedules)
      run_peepholes(core, context.options.passes);
    else if (core && context.options.passes & OPTION_PASS_SCHEDULE && desc_cpu(context.desc))
      run_scheduler(core);
    if (core && epilogue_completed && context.options.passes & OPTION_PASS_EXTEND)
      (schedules ? record_arguments : record_result)(*this, core);
  }

  void run(void (*pass)(editor *)) {
    if (core)
      pass(core);
  }

private:
  const std::unique_ptr<arena, void (*)(arena *)> memory{arena_create(), arena_destroy};
  editor *core = nullptr;

  void lay_out() {
    code_layout old = {};
    if (context.options.passes & OPTION_PASS_LOOP && context.may_edit() && lift_layout(*this, old))
      remove_jumps(core, &old);
  }
};

std::unique_ptr<session> late_session;

/* Spares most functions a lifting: whether a path that makes no call returns, and some block that
 * is reached without a call writes a preserved register; and such blocks are few. */
bool saves_without_calling() {
  auto_vec<basic_block, 32> work;
  auto_bitmap seen;
  bool returns = false, saves = false;
  for (work.safe_push(ENTRY_BLOCK_PTR_FOR_FN(cfun)); !work.is_empty();) {
    for (edge leaving : work.pop()->succs) {
      returns |= leaving->dest->index == EXIT_BLOCK;
      if (leaving->dest->index == EXIT_BLOCK || !bitmap_set_bit(seen, leaving->dest->index))
        continue;
      bool calls = false, writes = false;
      rtx_insn *rtl = nullptr;
      FOR_BB_INSNS(leaving->dest, rtl) {
        calls |= CALL_P(rtl) && !SIBLING_CALL_P(rtl);
        const_rtx set = NONJUMP_INSN_P(rtl) ? single_set(rtl) : NULL_RTX;
        writes |=
            set && REG_P(SET_DEST(set)) && !crtl->abi->clobbers_full_reg_p(REGNO(SET_DEST(set)));
      }
      saves |= writes && !calls;
      if (!calls)
        work.safe_push(leaving->dest);
    }
  }
  return returns && saves && bitmap_count_bits(seen) <= 2 * FAST_REGION_LIMIT;
}

} // namespace

void run_index_pass(const pass_context &context) {
  const unsigned first_new_regno = max_reg_num();
  if (find_index_arithmetic())
    session(context, note_index_arithmetic).run(widen_indices);
  set_pseudos_whole(first_new_regno);
}

void run_early_passes(const pass_context &context) { session(context).run(false); }

void run_saves_pass(const pass_context &context) {
  if (SHRINK_WRAPPING_ENABLED && optimize_function_for_speed_p(cfun) && saves_without_calling())
    session(context).run(prepare_shrink_wrapping);
  if (can_be_lifted() && context.may_edit())
    family_save_together(context);
}

void run_late_passes(const pass_context &context) {
  if (context.may_edit() || function_is_edited())
    context.record.mended += family_mend_function();
  late_session = std::make_unique<session>(context);
  late_session->run(false);
}

void run_schedule_pass(const pass_context &) {
  late_session->run(true);
  late_session.reset();
}

void run_locations_pass(const pass_context &) {
  if (function_is_edited())
    spell_out_debug_fields();
}
