#include "passes/passes.h"

#include "edit/hot-values.h"
#include "options/options.h"
#include "passes/extend/sink.h"
#include "passes/loop/jumps.h"
#include "passes/peepholes.h"
#include "passes/registers/promote.h"
#include "passes/registers/shrink-wrap.h"
#include "passes/schedule/pass.h"
#include "passes/sweep.h"
#include "support/bits.h"

static const struct sweep extend = {OPTION_PASS_EXTEND, extend_peepholes, "extend.unread-result"};
static const struct sweep rotate = {OPTION_PASS_ROTATE, rotate_peepholes, "rotate.unread-result"};
static const struct sweep compare = {OPTION_PASS_COMPARE, compare_peepholes,
                                     "compare.unread-result"};
static const struct sweep memory = {OPTION_PASS_MEMORY, memory_peepholes, "memory.unread-result"};
static const struct sweep loop = {OPTION_PASS_LOOP, loop_peepholes, "loop.unread-result"};
static const struct sweep registers = {OPTION_PASS_REGISTERS, registers_peepholes,
                                       "registers.unread-result"};
static const struct sweep *const sweeps[] = {&extend, &rotate, &compare,
                                             &memory, &loop,   &registers};

static const struct hot_value_rewrites HOT_VALUES = {"registers.held", "loop.hoisted"};

static void run_sweeps(struct editor *editor, unsigned chosen) {
  for (size_t i = 0; i < COUNT_OF(sweeps); i++)
    if (chosen & sweeps[i]->pass)
      sweep_function(editor, sweeps[i]);
}

/* The sweeps have freed what registers they can, and then tidy what this leaves. */
static void use_idle_registers(struct editor *editor, unsigned chosen) {
  const unsigned edit_count = editor->edit_count;
  if (chosen & (OPTION_PASS_REGISTERS | OPTION_PASS_LOOP))
    hold_hot_values(editor, (struct hot_value_rewrites){
                                chosen & OPTION_PASS_REGISTERS ? HOT_VALUES.stored : NULL,
                                chosen & OPTION_PASS_LOOP ? HOT_VALUES.computed : NULL});
  if (chosen & OPTION_PASS_REGISTERS)
    promote_slots(editor);
  if (editor->edit_count > edit_count)
    run_sweeps(editor, chosen);
}

void run_peepholes(struct editor *editor, unsigned chosen) {
  const bool extends_late = chosen & OPTION_PASS_EXTEND && editor->graph->stage == STAGE_LATE;
  if (!(chosen & ~(unsigned)OPTION_PASS_SCHEDULE))
    return;
  if (extends_late)
    sink_results(editor);
  facts_keep_values(editor->facts, true);
  run_sweeps(editor, chosen);
  if (editor->graph->stage == STAGE_LATE)
    use_idle_registers(editor, chosen);
  if (!extends_late)
    return;
  editor->is_closing = true;
  for (unsigned b = 0; b < editor->graph->block_count; b++)
    for (struct insn *insn = editor->graph->blocks[b]->first; insn; insn = insn->next)
      if (insn->awaits_closing)
        insn_touch(insn);
  sweep_function(editor, &extend);
}

static void print_names(FILE *out, const char *const *names) {
  for (; *names; names++)
    fprintf(out, "  %s\n", *names);
}

void print_rewrites(FILE *out) {
  for (size_t i = 0; i < COUNT_OF(sweeps); i++) {
    for (const struct peephole *const *each = sweeps[i]->peepholes; *each; each++)
      for (unsigned r = 0; r < PEEPHOLE_MAX_REWRITES && (*each)->rewrites[r]; r++)
        fprintf(out, "  %s\n", (*each)->rewrites[r]);
    fprintf(out, "  %s\n", sweeps[i]->unread_result);
  }
  print_names(out,
              (const char *const[]){"extend.sunk", PROMOTED_SLOT, HOT_VALUES.stored,
                                    HOT_VALUES.computed, SHRINK_WRAPPED, SAVED_TOGETHER, NULL});
  print_names(out, layout_rewrites);
  print_names(out, schedule_rewrites);
}
