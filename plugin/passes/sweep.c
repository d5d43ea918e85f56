#include "passes/sweep.h"

#include "edit/lineage.h"
#include "support/arena.h"

enum { MAX_ROUNDS = 3 };

static bool is_unread(const struct insn *insn) {
  return !has_live_result(insn) && insn_is_pure(insn);
}

static void remove_unread(struct editor *editor, const struct block *block, const char *rewrite) {
  for (struct insn *insn = block->last; insn; insn = insn->previous) {
    if (is_unread(insn)) {
      struct edit edit = edit_begin(editor->graph);
      edit_remove(&edit, insn);
      editor_commit(editor, &edit, rewrite); /* The other dead insns go with it. */
      return;
    }
  }
}

static void touch_readers_beyond(const struct insn *writer) {
  const struct block *block = writer->block;
  for (unsigned i = 0; i < writer->write_count && block->successor_count <= 2; i++) {
    const reg_id reg = writer->writes[i];
    for (unsigned s = 0; s < block->successor_count && !written_between(writer, NULL, reg); s++) {
      struct insn *reader =
          live_at_entry(block->successors[s]->to, reg) ? block->successors[s]->to->first : NULL;
      while (reader && !insn_reads(reader, reg))
        reader = reader->next;
      if (reader)
        insn_touch(reader);
    }
  }
}

/* A pattern reaches back through the insns that feed its root, so those that a touched one feeds
 * are worth another look too. */
static void requeue_touched(const struct editor *editor, struct block *block) {
  for (const struct insn *insn = block->first; insn; insn = insn->next)
    if (insn->is_touched && !is_lifted(editor->lineage, insn))
      touch_readers_beyond(insn);
  for (struct insn *insn = block->first; insn; insn = insn->next)
    for (unsigned i = 0; i < insn->read_count && !insn->is_touched; i++)
      insn->is_touched = insn->sources[i] && insn->sources[i]->is_touched;
  for (struct insn *insn = block->first; insn; insn = insn->next) {
    insn->swept = insn->is_touched ? 0 : insn->swept;
    insn->is_touched = false;
  }
  block->is_touched = false;
  block->swept = 0;
}

static bool offer(struct editor *editor, const struct sweep *sweep, struct insn *insn) {
  const bool is_allocated = editor->graph->stage == STAGE_LATE;
  const unsigned edit_count = editor->edit_count;
  const struct arena_mark mark = arena_mark(editor->graph->arena);
  for (const struct peephole *const *each = sweep->peepholes; *each; each++)
    if ((*each)->operators & insn->operators && (is_allocated || !(*each)->needs_allocation) &&
        (*each)->apply(editor, insn))
      return true;
  if (editor->edit_count == edit_count)
    arena_rewind(editor->graph->arena, &mark);
  return false;
}

/* An insn that is touched behind the walk waits for the next round, by when several edits may have
 * touched it. */
static void sweep_block(struct editor *editor, const struct sweep *sweep, struct block *block) {
  if (!block_is_reachable(block))
    return;
  if (block->is_touched || !block->swept)
    remove_unread(editor, block, sweep->unread_result);
  if (block->is_touched)
    requeue_touched(editor, block);
  if (block->swept & sweep->pass)
    return;
  block->swept |= sweep->pass;
  for (struct insn *insn = block->first; insn;) {
    const bool is_due = !(insn->swept & sweep->pass);
    insn->swept |= sweep->pass;
    insn = is_due && offer(editor, sweep, insn) ? block->first : insn->next;
  }
}

void sweep_function(struct editor *editor, const struct sweep *sweep) {
  const struct graph *graph = editor->graph;
  for (unsigned round = 0; round < MAX_ROUNDS; round++) {
    const unsigned edits_before = editor->edit_count;
    for (unsigned b = 0; b < graph->block_count; b++)
      sweep_block(editor, sweep, graph->blocks[b]);
    if (editor->edit_count == edits_before)
      return;
  }
  for (unsigned b = graph->block_count; b--;)
    if (graph->blocks[b]->is_touched)
      remove_unread(editor, graph->blocks[b], sweep->unread_result);
}
