/* Adds a field once to the base, where several indices have it inserted.
 *
 *   before:  rldimi x,k,8,0          after:  sldi   s,k,10
 *            sldi   t,x,2                    add    c,b,s
 *            lwzx   p,b,t                    rlwinm t,x,2,22,29
 *            rldimi y,k,8,0                  lwzx   p,c,t
 *            sldi   u,y,2                    rlwinm u,y,2,22,29
 *            lwzx   q,b,u                    lwzx   q,c,u
 *
 * Safe when an index's fields do not overlap, so that it is their sum, and it is only added to the
 * base. */
#include "passes/memory/access.h"
#include "passes/rotate/emit.h"
#include "passes/rotate/root.h"
#include "support/bits.h"

enum { INDEX_LIMIT = 16, FIELD_COST = 3 * STEP_COST };

struct index {
  struct insn *root, *reader;
  const struct expr *sum, *base;
};

static const struct expr *sum_with(const struct expr *expr, const struct expr *index) {
  if (!expr)
    return NULL;
  const struct expr *const *operand = expr->operand;
  if (expr->code == EXPR_PLUS && operand[0]->code == EXPR_REG && operand[1]->code == EXPR_REG &&
      expr_equal(operand[0], index) != expr_equal(operand[1], index))
    return expr;
  const struct expr *found = NULL;
  for (unsigned i = 0; i < expr->operand_count && !found; i++)
    found = sum_with(operand[i], index);
  return found;
}

static bool find_index(const struct editor *editor, struct insn *root, struct index *index) {
  const struct effect *set = root->operators & TREE_OPERATORS ? insn_single_set(root) : NULL;
  if (!set || set->target->width != editor->graph->word_width)
    return false;
  struct insn *reader = sole_reader(root, set->target->reg);
  const struct expr *sum = NULL;
  for (unsigned i = 0; reader && i < reader->effect_count && !sum; i++) {
    if (reader->effects[i].implied)
      return false;
    sum = sum_with(reader->effects[i].value, set->target);
    sum = sum ? sum : sum_with(reader->effects[i].target, set->target);
  }
  if (sum)
    *index =
        (struct index){root, reader, sum, sum->operand[expr_equal(sum->operand[0], set->target)]};
  return sum && !register_is_hard(index->base->reg) && may_be_root(editor, root);
}

static bool grow(struct tree *tree, struct insn *root) {
  return tree_grow(tree, root) && tree->goal.join == EXPR_CONST && !tree->goal.ones &&
         population(origins_sources(&tree->goal)) > 1;
}

/* Equal for the same bits of the same value in the same places, whatever the tree. */
static uint64_t field_name(const struct tree *tree, unsigned source) {
  struct origins field = origins_from(&tree->goal, 1U << source);
  for (unsigned i = 0; i < field.count; i++)
    field.terms[i].source = 0;
  const struct leaf *leaf = &tree->leaves[source];
  return !field.count ? 0
                      : hash_word(hash_word(origins_hash(&field), leaf->reg),
                                  leaf->writer ? leaf->writer->id + 1 : 0);
}

static unsigned source_named(const struct tree *tree, uint64_t name) {
  unsigned source = 0;
  while (source < tree->search->source_count && field_name(tree, source) != name)
    source++;
  return source < tree->search->source_count ? 1U << source : 0;
}

static const struct expr *emit_part(struct edit *edit, struct tree *tree, unsigned sources) {
  const struct origins whole = tree->goal;
  tree->goal = origins_from(&whole, sources);
  const struct plan *plan = edit->failed ? NULL : tree_plan(tree, FIELD_COST + 1);
  const reg_id reg = plan ? emit_value(edit, tree, plan) : NO_REGISTER;
  tree->goal = whole;
  edit->failed |= reg == NO_REGISTER;
  return expr_reg(edit->graph->arena, edit->graph->word_width, reg);
}

/* The first index's tree is grown. */
static bool share(struct tree *tree, const struct index *indices, unsigned count, uint64_t name) {
  struct editor *editor = tree->editor;
  struct arena *arena = editor->graph->arena;
  const unsigned width = editor->graph->word_width;
  struct edit edit = edit_begin(editor->graph);
  edit.keeps_values = true;
  const struct expr *field = emit_part(&edit, tree, source_named(tree, name));
  if (edit.failed || !has_same_inputs(indices->base, tree->position, indices->reader))
    return false;
  const struct expr *moved =
      expr_reg(arena, width, editor_scratch(editor, indices->root, indices->root, width, 0));
  edit_insert_before(
      &edit, tree->position,
      editor_select_set(editor, moved, expr_binary(arena, EXPR_PLUS, width, indices->base, field)));
  const unsigned ready = tree->position->position;
  for (const struct index *index = indices; index < indices + count && !edit.failed; index++) {
    const unsigned source = grow(tree, index->root) ? source_named(tree, name) : 0;
    if (!source || index->reader->position <= ready)
      continue;
    const struct expr *rest = emit_part(&edit, tree, ~source);
    if (edit.failed || written_between(tree->position, index->reader, rest->reg))
      return false;
    struct insn *reader = edit_current(&edit, index->reader);
    struct effect effects[INSN_MAX_EFFECTS];
    effects_replacing(arena, reader, index->sum, expr_binary(arena, EXPR_PLUS, width, moved, rest),
                      effects);
    edit_replace(&edit, reader, editor_select(editor, effects, reader->effect_count));
  }
  return editor_commit(editor, &edit, "memory.shared-field");
}

static bool share_field(struct editor *editor, struct insn *first) {
  struct index indices[INDEX_LIMIT];
  if (editor->graph->stage != STAGE_EARLY || !first->read_count || !first->sources[0] ||
      !find_index(editor, first, indices) || !moves_bits(editor, first->sources[0]))
    return false;
  unsigned count = 1;
  for (struct insn *insn = first->next; insn && count < INDEX_LIMIT; insn = insn->next)
    count += find_index(editor, insn, &indices[count]) &&
             expr_equal(indices[count].base, indices->base) &&
             has_same_inputs(indices->base, indices->reader, indices[count].reader);
  struct tree tree;
  struct search search;
  tree_begin(&tree, &search, editor);
  tree.trust = TRUST_ALL;
  tree.through_shared = tree.keeps_undemanded = true;
  uint64_t names[MAX_SOURCES] = {0};
  if (count < 2 || !grow(&tree, first))
    return false;
  for (unsigned source = 0; source < search.source_count; source++)
    names[source] = field_name(&tree, source);
  if (!grow(&tree, indices[1].root))
    return false;
  for (unsigned source = 0; source < MAX_SOURCES; source++)
    if (names[source] && source_named(&tree, names[source]))
      return grow(&tree, first) && share(&tree, indices, count, names[source]);
  return false;
}

const struct peephole memory_field = {
    .rewrites = {"memory.shared-field"},
    .operators = TREE_OPERATORS,
    .apply = share_field,
};
