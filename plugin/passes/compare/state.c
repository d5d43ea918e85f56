#include "passes/compare/state.h"

struct compare_state *compare_state(struct editor *editor) {
  static const char owner;
  struct compare_state *pass = editor_workspace(editor, &owner, sizeof *pass);
  pass->editor = editor;
  pass->arena = editor->graph->arena;
  pass->route_length = 0;
  return pass;
}

struct compare_state *state_of_test(struct editor *editor, struct insn *insn) {
  struct compare_state *pass = compare_state(editor);
  if (pass->insn != insn || pass->edit_count != editor->edit_count) {
    pass->insn = insn;
    pass->edit_count = editor->edit_count;
    pass->has_test = test_find(&pass->test, editor->graph, insn);
    pass->is_encoded = false;
  }
  return pass->has_test ? pass : NULL;
}

struct compare_state *state_of_predicates(struct editor *editor, struct insn *insn) {
  struct compare_state *pass = state_of_test(editor, insn);
  if (pass && !pass->is_encoded && test_stands_alone(&pass->test)) {
    test_encode(&pass->test, state_renumber(pass, insn->block), insn);
    pass->is_encoded = true;
  }
  return pass && pass->is_encoded ? pass : NULL;
}

struct values *state_renumber(struct compare_state *pass, const struct block *block) {
  pass->is_encoded = false;
  values_begin(&pass->values, pass->editor->graph, block);
  return &pass->values;
}
