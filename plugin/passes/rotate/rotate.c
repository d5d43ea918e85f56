/* Select afresh each tree of shifts, rotates, masks, extensions and joins of fields.
 *
 *   before:  rlwinm t,b,8,16,23        after:  rlwinm y,a,0,24,31
 *            rlwinm u,a,0,24,31                rlwimi y,b,8,16,23
 *            or     y,t,u
 *
 * 1. The new code gives each demanded bit of the root from the same bit of the same value.
 * 2. It stands where every source is still in its register, and writes only dead registers.
 * 3. In a loop it may change undemanded bits or lean on facts that such bits could affect, but
 *    not both.
 * 4. It costs less than the insns that die with the root, so rewriting ends.
 *
 * Needs known and demanded bits, which the editor keeps true. */
#include "passes/peephole.h"
#include "passes/rotate/emit.h"
#include "passes/rotate/shape.h"
#include "support/bits.h"

enum { MAX_READERS = 4 };

struct rotate_pass {
  struct editor *editor;
  bool has_forms; /* They are read when the first tree is found. */
  struct forms forms;
  struct search search;
  struct tree tree;
};

static const struct plan *plan_for(struct rotate_pass *pass, unsigned limit) {
  if (search_floor(&pass->tree.goal) >= limit)
    return NULL;
  if (!pass->has_forms)
    forms_read(&pass->forms, pass->editor->desc, pass->editor->graph->word_width);
  pass->has_forms = true;
  return search_plan(&pass->search, &pass->tree.goal, limit);
}

/* The allocator removes nearly all copies. */
static bool is_free_copy(const struct editor *editor, const struct insn *insn) {
  return editor->graph->stage == STAGE_EARLY && insn_copy_source(insn) != NO_REGISTER;
}

static unsigned dying_cost(const struct tree *tree) {
  unsigned cost = 0;
  for (unsigned i = 0; i < tree->member_count; i++)
    if (tree->members[i].dies && !is_free_copy(tree->editor, tree->members[i].insn))
      cost += insn_search_cost(tree->editor, tree->members[i].insn);
  return cost;
}

/* A plan is named for the most telling of its steps: the latest in this list. */
enum plan_kind { FUSE, SEQUENCE, LOGIC, INSERT, VARIABLE, BYPASS };
extern const struct peephole rotate_rotate;

static enum plan_kind kind_of(const struct plan *plan) {
  if (!plan || plan->step.kind == STEP_SOURCE)
    return FUSE;
  const struct form *form = plan->step.form;
  enum plan_kind kind = FUSE;
  if (form && form->is_variable)
    kind = VARIABLE;
  else if (form && form->combine == DESC_COMBINE_INSERT)
    kind = INSERT;
  else if (form && form->combine != DESC_COMBINE_ZERO)
    kind = LOGIC;
  else if (plan->base || plan->input->step.kind != STEP_SOURCE)
    kind = SEQUENCE;
  const enum plan_kind below[] = {kind_of(plan->input), kind_of(plan->base)};
  for (unsigned i = 0; i < COUNT_OF(below); i++)
    kind = below[i] > kind ? below[i] : kind;
  return kind;
}

static bool replace_tree(struct rotate_pass *pass, struct insn *root) {
  struct tree *tree = &pass->tree;
  const struct plan *plan = tree_grow(tree, root) ? plan_for(pass, dying_cost(tree)) : NULL;
  if (!plan)
    return false;
  struct edit edit = edit_begin(pass->editor->graph);
  emit_plan(&edit, tree, plan);
  return editor_commit(pass->editor, &edit, rotate_rotate.rewrites[kind_of(plan)]);
}

/* A larger tree offers more, but may hide a plan for a smaller one from the search. */
static bool replace_some_tree(struct rotate_pass *pass, struct insn *root) {
  struct tree *tree = &pass->tree;
  tree->through_logic = true;
  tree->through_shared = false;
  if (replace_tree(pass, root))
    return true;
  const bool met_logic = tree->met_logic;
  tree->through_shared = tree->met_shared && tree->member_count > 1;
  if (tree->through_shared && replace_tree(pass, root))
    return true;
  tree->through_logic = tree->through_shared = false;
  return met_logic && replace_tree(pass, root);
}

static bool reselect(struct rotate_pass *pass, struct insn *root) {
  struct tree *tree = &pass->tree;
  const struct expr *target = insn_single_set(root)->target;
  const bool must_choose =
      root->block->in_loop && demand_after(root, target->reg) != low_mask(target->width);
  tree->only = NULL;
  tree->keeps_undemanded = false;
  tree->trust = must_choose ? TRUST_LOCAL : TRUST_ALL;
  if (replace_some_tree(pass, root))
    return true;
  tree->keeps_undemanded = true;
  tree->trust = TRUST_ALL;
  return tree->met_distrusted && replace_some_tree(pass, root);
}

/* The insns that read what `shared` sets, if all are in its block and move bits. */
static unsigned find_readers(const struct editor *editor, const struct insn *shared,
                             struct insn *readers[MAX_READERS]) {
  const reg_id reg = insn_single_set(shared)->target->reg;
  unsigned count = 0;
  for (struct insn *insn = shared->next; insn; insn = insn->next) {
    if (insn_reads(insn, reg)) {
      if (count == MAX_READERS || !moves_bits(editor, insn))
        return 0;
      readers[count++] = insn;
    }
    if (insn_writes(insn, reg))
      return count;
  }
  return live_at_exit(shared->block, reg) ? 0 : count;
}

/* Removes an insn with several readers, if each can do its work at no further cost. */
static bool bypass(struct rotate_pass *pass, struct insn *shared) {
  struct insn *readers[MAX_READERS];
  const unsigned count = find_readers(pass->editor, shared, readers);
  if (count < 2)
    return false;
  struct tree *tree = &pass->tree;
  tree->only = shared;
  tree->trust = TRUST_DEMANDED;
  tree->through_logic = tree->through_shared = tree->keeps_undemanded = false;
  struct edit edit = edit_begin(pass->editor->graph);
  for (unsigned i = 0; i < count; i++) {
    const struct plan *plan = tree_grow(tree, readers[i])
                                  ? plan_for(pass, insn_search_cost(pass->editor, readers[i]) + 1)
                                  : NULL;
    if (!plan)
      return false;
    emit_plan(&edit, tree, plan);
  }
  edit_remove(&edit, shared);
  return editor_commit(pass->editor, &edit, "rotate.bypass");
}

static bool visit(struct editor *editor, struct insn *insn) {
  if (!insn->read_count || is_free_copy(editor, insn) || !moves_bits(editor, insn))
    return false;
  struct rotate_pass *pass = editor_workspace(editor, &rotate_rotate, sizeof *pass);
  pass->editor = pass->tree.editor = editor;
  pass->tree.search = &pass->search;
  pass->search.forms = &pass->forms;
  pass->search.word_width = editor->graph->word_width;
  pass->search.quote = quote_step;
  pass->search.context = &pass->tree;
  return reselect(pass, insn) || bypass(pass, insn);
}

const struct peephole rotate_rotate = {
    .rewrites = {"rotate.fuse", "rotate.sequence", "rotate.logic", "rotate.insert",
                 "rotate.variable", "rotate.bypass"},
    .operators = UINT64_MAX,
    .apply = visit,
};
