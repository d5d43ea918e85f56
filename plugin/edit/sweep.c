/* Walks a pass over the function. */
#include "edit/editor.h"
#include "support/arena.h"

enum { MAX_ROUNDS = 3 };

static bool is_unread(const struct insn *insn) {
  for (unsigned i = 0; i < insn->write_count; i++)
    if (live_after(insn, insn->writes[i]))
      return false;
  return insn_is_pure(insn);
}

static void remove_unread(struct editor *editor, const struct block *block, enum rewrite dead) {
  for (struct insn *insn = block->last; insn; insn = insn->previous) {
    if (is_unread(insn)) {
      struct edit edit = edit_begin(editor->graph);
      edit_remove(&edit, insn);
      editor_commit(editor, &edit, dead); /* It takes the block's other dead insns along. */
      return;
    }
  }
}

static void sweep_block(struct editor *editor, const struct block *block,
                        bool (*visit)(void *pass, struct insn *insn), void *pass) {
  const unsigned stamp = ++editor->sweep_stamp;
  struct insn *insn = block->first;
  while (insn) {
    const bool wanted = !insn->opaque && insn->visited != stamp;
    insn->visited = stamp;
    insn = wanted && visit(pass, insn) ? block->first : insn->next;
  }
}

void editor_sweep(struct editor *editor, bool (*visit)(void *pass, struct insn *insn), void *pass,
                  enum rewrite dead) {
  const struct graph *graph = editor->graph;
  unsigned *seen_version = ARENA_NEW(graph->arena, unsigned, graph->block_count);
  for (unsigned round = 0; round < MAX_ROUNDS; round++) {
    const unsigned edits_before = editor->edit_count;
    for (unsigned b = 0; b < graph->block_count; b++) {
      if (round && seen_version[b] == graph->blocks[b]->version)
        continue;
      seen_version[b] = graph->blocks[b]->version;
      sweep_block(editor, graph->blocks[b], visit, pass);
    }
    if (editor->edit_count == edits_before)
      return;
    for (unsigned b = graph->block_count; b--;)
      remove_unread(editor, graph->blocks[b], dead);
  }
}
