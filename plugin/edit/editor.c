#include "edit/editor.h"

#include "analysis/saves.h"
#include "check/check.h"
#include "edit/lineage.h"
#include "support/arena.h"

#include <limits.h>

/* Less than this is rounding, and would let rewrites undo each other for ever. */
static const double LEAST_GAIN = 1e-6;

/* Frequencies are guesses, and a short function is as likely to be glue as to be hot. So the
 * scheduler and the layout may add only what edits have saved, and a share of the length above
 * this. */
enum { SHORT_FUNCTION = 32, GROWTH_DIVISOR = 4 };

static int room_to_grow(const struct graph *graph) {
  if (graph->is_hot || graph->stage == STAGE_EARLY || graph->awaits_prologue)
    return INT_MAX / 2;
  return graph->insn_count > SHORT_FUNCTION
             ? (int)(graph->insn_count - SHORT_FUNCTION) / GROWTH_DIVISOR
             : 0;
}

struct editor *editor_create(struct selector selector) {
  struct graph *graph = selector.graph;
  select_find_hidden_writes(&selector);
  struct facts *facts = facts_solve(graph);
  if (!facts)
    return NULL;
  if (graph->stage == STAGE_LATE)
    find_writable_registers(graph);
  graph->lasting = arena_create();
  struct editor *editor = ARENA_NEW(graph->arena, struct editor, 1);
  *editor = (struct editor){.graph = graph,
                            .facts = facts,
                            .host = selector.host,
                            .desc = selector.desc,
                            .selector = selector,
                            .room = room_to_grow(graph),
                            .lineage = lineage_create(graph)};
  return editor;
}

void editor_destroy(struct editor *editor) {
  if (editor->checker)
    checker_destroy(editor->checker);
  arena_destroy(editor->graph->lasting);
}

struct workspace {
  const void *owner;
  void *room;
  struct workspace *next;
};

void *editor_workspace(struct editor *editor, const void *owner, size_t size) {
  struct workspace *found = editor->workspaces;
  while (found && found->owner != owner)
    found = found->next;
  if (!found) {
    found = ARENA_NEW(editor->graph->lasting, struct workspace, 1);
    *found =
        (struct workspace){owner, arena_alloc(editor->graph->lasting, size), editor->workspaces};
    editor->workspaces = found;
  }
  return found->room;
}

struct insn *editor_select_set(struct editor *editor, const struct expr *target,
                               const struct expr *value) {
  const struct effect set = {EFFECT_SET, target, value, false};
  return editor_select(editor, &set, 1);
}

struct insn *editor_select_changed(struct editor *editor, const struct insn *insn,
                                   const struct effect *set, const struct expr *target,
                                   const struct expr *value) {
  struct effect effects[INSN_MAX_EFFECTS];
  for (unsigned i = 0; i < insn->effect_count; i++)
    effects[i] = insn->effects[i];
  effects[set - insn->effects] = (struct effect){EFFECT_SET, target, value, false};
  return editor_select(editor, effects, insn->effect_count);
}

static bool build_added_insns(struct editor *editor, const struct edit *edit) {
  for (unsigned r = 0; r < edit->revision_count; r++)
    for (unsigned i = 0; i < edit->revisions[r].count; i++)
      if (!edit->revisions[r].insns[i]->block &&
          !select_build(&editor->selector, edit->revisions[r].insns[i]))
        return false;
  return true;
}

static struct checker *checker_of(struct editor *editor) {
  if (!editor->checker)
    editor->checker = checker_create(editor->graph, editor->host);
  return editor->checker;
}

const char *editor_judge(struct editor *editor, const struct edit *edit) {
  return check_edit(checker_of(editor), edit);
}

bool editor_commit(struct editor *editor, struct edit *edit, const char *rewrite) {
  struct host *host = editor->host;
  if (editor_gain(editor, edit) < LEAST_GAIN ||
      (edit->saved_cycles > 0 && !editor_has_room(editor, edit_growth(edit))) ||
      !host->may_edit(host) || !build_added_insns(editor, edit))
    return false;
  const char *refusal = editor_judge(editor, edit);
  if (refusal && refusal != PROOF_TOO_LONG)
    host->report_refusal(host, edit, rewrite, refusal);
  else if (refusal && host->dump)
    (void)fprintf(host->dump, "%s is dropped: %s\n", rewrite, refusal);
  if (refusal || !host->apply(host, edit, rewrite))
    return false;
  editor->room -= edit_growth(edit);
  lineage_record(editor->lineage, edit);
  edit_apply(edit);
  facts_update(editor->facts, edit);
  editor->edit_count++;
  return true;
}

void editor_commit_layout(struct editor *editor, const struct code_layout *old,
                          const struct code_layout *next) {
  const char *refusal = check_layout(checker_of(editor), old, next);
  if (refusal != PROOF_TOO_LONG)
    editor->host->apply_layout(editor->host, old, next, refusal);
}
