/* Grows a tree as far as it can, and prunes it until its value can be described and computed. */
#include "passes/rotate/tree.h"

#include "passes/rotate/trace.h"
#include "support/bits.h"

enum { MAX_DISTANCE = 64, MAX_PRUNINGS = 6, MAX_WANTED = 16 };

/* Before allocation, the life of a hard register must not grow. */
static bool reads_movable_registers(const struct graph *graph, const struct insn *insn) {
  for (unsigned i = 0; i < insn->read_count; i++)
    if (graph->registers[insn->reads[i]].kind != REGISTER_GENERAL ||
        (graph->stage == STAGE_EARLY && register_is_hard(insn->reads[i])))
      return false;
  return true;
}

bool moves_bits(const struct editor *editor, const struct insn *insn) {
  const struct effect *set = insn->opaque ? NULL : insn_single_set(insn);
  if (!set || editor->graph->registers[set->target->reg].kind != REGISTER_GENERAL)
    return false;
  const struct expr *value = set->value;
  if (value->code == EXPR_PLUS && value->operand[1]->code == EXPR_CONST)
    return false;
  if (!trace_follows(value) || !reads_movable_registers(editor->graph, insn))
    return false;
  if (value->code == EXPR_PLUS &&
      (fact_of(insn, value->operand[0]).zeros | fact_of(insn, value->operand[1]).zeros) !=
          low_mask(value->width))
    return false;
  /* The compiler may be counting on what the machine leaves above a narrow result. */
  return !(demand_after(insn, set->target->reg) & ~low_mask(value->width));
}

const struct member *tree_member(const struct tree *tree, const struct insn *insn) {
  for (unsigned i = 0; i < tree->member_count; i++)
    if (tree->members[i].insn == insn)
      return &tree->members[i];
  return NULL;
}

static bool goes(const struct tree *tree, const struct insn *insn) {
  const struct member *member = tree_member(tree, insn);
  return member && member->dies;
}

static bool dies_with_tree(const struct tree *tree, const struct insn *insn) {
  const reg_id reg = insn_single_set(insn)->target->reg;
  const struct insn *root = tree->members[0].insn;
  do {
    insn = insn->next;
    if (insn_reads(insn, reg) && !goes(tree, insn))
      return false;
    if (insn_writes(insn, reg))
      return true;
  } while (insn != root);
  return !live_after(root, reg);
}

static bool is_barred(const struct tree *tree, const struct insn *insn) {
  for (unsigned i = 0; i < tree->barred_count; i++)
    if (tree->barred[i] == insn)
      return true;
  return tree->only && insn != tree->only;
}

/* The registers that members read, and whose writers have not been met yet. */
struct wanted {
  reg_id registers[MAX_WANTED];
  unsigned count;
};

static void add_member(struct tree *tree, struct wanted *wanted, struct insn *insn, bool dies) {
  tree->members[tree->member_count].insn = insn;
  tree->members[tree->member_count++].dies = dies;
  for (unsigned i = 0; i < insn->read_count && wanted->count < MAX_WANTED; i++)
    wanted->registers[wanted->count++] = insn->reads[i];
}

static bool take_written(struct wanted *wanted, const struct insn *insn) {
  const unsigned before = wanted->count;
  for (unsigned i = wanted->count; i--;)
    if (insn_writes(insn, wanted->registers[i]))
      wanted->registers[i] = wanted->registers[--wanted->count];
  return wanted->count != before;
}

/* Returns how many members die. */
static unsigned gather(struct tree *tree, struct insn *root) {
  struct wanted wanted = {.count = 0};
  tree->member_count = 0;
  add_member(tree, &wanted, root, true);
  unsigned dying = 1;
  unsigned distance = 0;
  for (struct insn *insn = root->previous;
       insn && wanted.count && tree->member_count < MAX_MEMBERS && distance++ < MAX_DISTANCE;
       insn = insn->previous) {
    if (!take_written(&wanted, insn) || is_barred(tree, insn) || !moves_bits(tree->editor, insn))
      continue;
    const bool dies = insn == tree->only || dies_with_tree(tree, insn);
    tree->met_shared |= !dies;
    dying += dies;
    if (dies || tree->through_shared)
      add_member(tree, &wanted, insn, dies);
  }
  if (tree->only && tree->only->block != root->block && !is_barred(tree, tree->only)) {
    add_member(tree, &wanted, tree->only, true);
    dying++;
  }
  return dying;
}

static bool bar(struct tree *tree, const struct insn *insn) {
  if (insn == tree->members[0].insn || tree->barred_count == MAX_MEMBERS)
    return false;
  tree->barred[tree->barred_count++] = insn;
  return true;
}

static bool bar_operands(struct tree *tree, const struct insn *insn, bool only_logic) {
  bool barred = false;
  for (unsigned i = 0; i < insn->read_count; i++) {
    const struct member *operand = tree_member(tree, insn_writer_before(insn, insn->reads[i]));
    if (operand && (!only_logic || operand->value.join != EXPR_CONST))
      barred |= bar(tree, operand->insn);
  }
  return barred;
}

/* Cuts off as little as might give `insn` a value. */
static bool prune_at(struct tree *tree, const struct insn *insn) {
  return bar_operands(tree, insn, true) || bar_operands(tree, insn, false) || bar(tree, insn);
}

/* Notes the members below the root that join overlapping bits, and says if it barred any. */
static bool bar_inner_logic(struct tree *tree) {
  bool barred = false;
  for (unsigned i = 1; i < tree->member_count; i++) {
    if (tree->members[i].value.join != EXPR_CONST) {
      tree->met_logic = true;
      barred |= !tree->through_logic && bar(tree, tree->members[i].insn);
    }
  }
  return barred;
}

/* A leaf that the goal needs, and that is not in its register in front of `position` once the
 * members have gone; or null. */
static const struct leaf *missing_leaf(const struct tree *tree, const struct insn *position) {
  for (unsigned sources = origins_sources(&tree->goal); sources; sources &= sources - 1) {
    const struct leaf *leaf = &tree->leaves[trailing_zeros(sources)];
    const struct insn *writer = insn_writer_before(position, leaf->reg);
    while (writer && goes(tree, writer))
      writer = insn_writer_before(writer, leaf->reg);
    if (writer != leaf->writer)
      return leaf;
  }
  return NULL;
}

/* The last member where the sources are whole, provided that the target can wait from there. */
static struct insn *find_position(const struct tree *tree) {
  const reg_id target = tree_target(tree)->reg;
  const bool may_move =
      !tree->only && (tree->editor->graph->stage == STAGE_LATE || !register_is_hard(target));
  const struct insn *end = tree->members[may_move ? tree->member_count - 1 : 0].insn->previous;
  for (struct insn *insn = tree->members[0].insn; insn != end; insn = insn->previous) {
    if (goes(tree, insn)) {
      if (!missing_leaf(tree, insn))
        return insn;
    } else if (insn->opaque || insn_reads(insn, target) || insn_writes(insn, target)) {
      break;
    }
  }
  return NULL;
}

static void describe_registers(struct tree *tree) {
  const struct insn *root = tree->members[0].insn;
  const reg_id target = tree_target(tree)->reg;
  tree->search->has_fixed_target = tree->editor->graph->stage == STAGE_LATE;
  for (unsigned i = 0; i < tree->search->source_count; i++) {
    struct source *source = &tree->search->sources[i];
    const reg_id reg = tree->leaves[i].reg;
    source->in_target = reg == target;
    /* The allocator cannot give two values of one pseudo different registers. */
    tree->search->has_fixed_target |= source->in_target;
    source->dies =
        source->in_target || (!tree->only && tree->position == root && !live_after(root, reg) &&
                              editor_may_write(tree->editor, root->block, reg));
  }
}

static bool set_goal(struct tree *tree) {
  const struct member *root = &tree->members[0];
  const uint64_t demand = demand_after(root->insn, tree_target(tree)->reg);
  tree->goal = origins_moved(&root->value, 0, tree->keeps_undemanded ? UINT64_MAX : demand);
  return !(demand & ~root->value.care);
}

/* Whether the tree is ready. If not, `pruned` says whether it is worth growing again. */
static bool settle(struct tree *tree, bool *pruned) {
  const struct member *lost = tree_evaluate(tree);
  if (lost || !set_goal(tree)) {
    *pruned = prune_at(tree, (lost ? lost : tree->members)->insn);
    return false;
  }
  *pruned = bar_inner_logic(tree);
  if (*pruned)
    return false;
  tree->position = find_position(tree);
  if (!tree->position) {
    *pruned = bar(tree, missing_leaf(tree, tree->members[0].insn)->reader);
    return false;
  }
  describe_registers(tree);
  return tree->goal.count;
}

bool tree_grow(struct tree *tree, struct insn *root) {
  tree->barred_count = 0;
  tree->met_shared = tree->met_logic = tree->met_distrusted = false;
  bool pruned = true;
  for (unsigned round = 0;
       pruned && round < MAX_PRUNINGS && gather(tree, root) > !tree->may_stand_alone; round++) {
    if (settle(tree, &pruned))
      return true;
  }
  return false;
}
