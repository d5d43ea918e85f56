/* Set the whole of a register, where the machine would otherwise wait for what it held before.
 *
 *   before:  sllg  r5,r5,2             after:  sllg  r5,r5,2
 *            llc   r5,0(r2)                    llgc  r5,0(r2)
 *            rosbg r1,r5,32,55,8               rosbg r1,r5,32,55,8
 *
 * The last reads all 64 bits, and so waited for the first. Always safe: the bits above a narrow set
 * are undefined. */
#include "passes/schedule/shorten.h"

static const struct sched_access *access_to(struct scheduler *scheduler, struct insn *insn,
                                            reg_id reg, bool is_write) {
  const struct timed_insn *timed = timed_insn_of(scheduler, insn);
  const struct sched_access *access = timed->accesses;
  while (access->reg != reg || access->is_write != is_write)
    access++;
  return access;
}

/* What is loaded or copied, without its zero extension; or null. */
static const struct expr *moved_value(const struct expr *value) {
  value = value->code == EXPR_ZERO_EXTEND ? value->operand[0] : value;
  return value->code == EXPR_MEM || value->code == EXPR_REG ? value : NULL;
}

static bool suits(struct scheduler *scheduler, struct insn *insn, const struct effect *set) {
  const struct graph *graph = scheduler->editor->graph;
  const reg_id reg = set->target->reg;
  if (!graph->keeps_upper_bits || set->target->width >= graph->word_width ||
      !moved_value(set->value))
    return false;
  const struct sched_access *write = access_to(scheduler, insn, reg, true);
  if (write->merges || write->is_whole)
    return write->merges;
  struct insn *reader = first_reader(insn, reg);
  return reader && access_to(scheduler, reader, reg, false)->is_whole;
}

static void propose(struct editor *editor, struct edit *edit, struct insn *insn,
                    const struct insn *last) {
  (void)last;
  struct arena *arena = editor->graph->arena;
  const unsigned width = editor->graph->word_width;
  const struct effect *set = insn_single_set(insn);
  edit_replace(edit, insn,
               editor_select_set(editor, expr_reg(arena, width, set->target->reg),
                                 expr_extend(arena, false, width, moved_value(set->value))));
}

const struct shortcut shortcut_whole_write = {"schedule.whole-write", suits, propose};
