/* Joins adjacent loads whose values end up side by side.
 *
 *   before:  lbz    a,0(p)           after:  lhbrx  j,0,p
 *            lbz    b,1(p)                   rldimi y,j,8,0
 *            rldimi y,b,8,0
 *            rldimi y,a,16,0
 *
 * The tree of rotates that reads them is selected afresh, with one source for each pair. */
#include "passes/memory/access.h"
#include "passes/rotate/emit.h"
#include "passes/rotate/root.h"
#include "support/bits.h"

struct piece {
  struct place place;
  bool is_reversed;
  unsigned source;
  unsigned amount;     /* Where its bit 0 lands. */
  struct insn *joined; /* A proposed load, to go in front of the place's insn; or null. */
};

static struct piece piece_of(struct insn *insn) {
  const struct effect *set = insn && insn->access_count ? insn_single_set(insn) : NULL;
  const struct expr *value = set ? set->value : NULL;
  if (value && value->code == EXPR_ZERO_EXTEND)
    value = value->operand[0];
  if (value && value->code == EXPR_BSWAP && value->operand[0]->code == EXPR_MEM)
    return (struct piece){.place = {insn, value->operand[0]}, .is_reversed = true};
  return (struct piece){.place = loaded_place(insn)};
}

/* False unless the goal takes only loaded bits of the source, and moves them as one. */
static bool find_piece(const struct tree *tree, unsigned source, struct piece *piece) {
  *piece = piece_of((struct insn *)tree->leaves[source].writer);
  piece->source = source;
  const struct origins part = origins_from(&tree->goal, 1U << source);
  unsigned moves = 0;
  for (const struct term *term = part.terms; term < part.terms + part.count; term++) {
    const uint64_t read =
        term->is_fill ? single_bit(term->amount) : rotate_left(term->mask, 64 - term->amount, 64);
    if (!piece->place.memory || read > low_mask(piece->place.memory->width))
      return false;
    moves += !term->is_fill;
    piece->amount = term->is_fill ? piece->amount : term->amount;
  }
  return moves == 1;
}

/* Both as one piece, at the later of the two. False if the machine has no such load. */
static bool join(struct editor *editor, const struct piece *low, const struct piece *high,
                 struct piece *both) {
  struct graph *graph = editor->graph;
  const unsigned width = low->place.memory->width;
  int64_t distance = 0;
  if (high->place.memory->width != width || 2 * width > graph->word_width ||
      high->amount != (low->amount + width) % 64 ||
      !place_distance(low->place, high->place, &distance) ||
      (distance != width / 8 && -distance != width / 8))
    return false;
  const bool is_reversed = (distance > 0) == graph->is_big_endian;
  const bool high_is_later = high->place.insn->position > low->place.insn->position;
  const struct place earlier = high_is_later ? low->place : high->place;
  const struct place later = high_is_later ? high->place : low->place;
  const struct place first = distance > 0 ? low->place : high->place;
  if ((width > 8 && (low->is_reversed != is_reversed || high->is_reversed != is_reversed)) ||
      !place_is_undisturbed(earlier, earlier.insn, later.insn))
    return false;
  const struct expr *address = expr_plus(graph->arena, later.memory->operand[0],
                                         first.insn == later.insn ? 0 : -(uint64_t)(width / 8));
  const struct expr *value = expr_reshaped(graph->arena, first.memory, address, 0, 2 * width);
  *both = (struct piece){{later.insn, value}, is_reversed, low->source, low->amount, NULL};
  value = is_reversed ? expr_unary(graph->arena, EXPR_BSWAP, 2 * width, value) : value;
  for (unsigned held = graph->word_width; held >= 2 * width && !both->joined; held /= 2)
    both->joined = editor_select_set(
        editor,
        expr_reg(graph->arena, held, editor_scratch(editor, later.insn, later.insn, held, 0)),
        expr_extend(graph->arena, false, held, value));
  return both->joined;
}

/* Makes the goal take the high piece's bits from the joined one. */
static void join_sources(struct tree *tree, const struct piece *both, const struct piece *high) {
  const unsigned width = high->place.memory->width;
  struct origins upper = origins_from(&tree->goal, 1U << high->source);
  for (struct term *term = upper.terms; term < upper.terms + upper.count; term++) {
    term->source = (uint8_t)both->source;
    term->amount = (term->amount + (term->is_fill ? width : 64 - width)) % 64;
  }
  const struct origins rest = origins_from(&tree->goal, ~(1U << high->source));
  const struct expr *target = both->joined->effects->target;
  tree->goal = origins_logic(EXPR_IOR, &rest, &upper);
  tree->leaves[both->source].reg = target->reg;
  tree->search->sources[both->source] =
      (struct source){.zeros = low_mask(target->width) & ~low_mask(2 * width), .dies = true};
}

/* The narrow loads that may feed the insn through rotates. */
static unsigned count_loads(struct insn *insn, unsigned *budget) {
  if (!insn || !*budget)
    return 0;
  --*budget;
  if (insn->access_count)
    return piece_of(insn).place.memory && piece_of(insn).place.memory->width < 64;
  unsigned count = 0;
  for (unsigned i = 0; insn->operators & TREE_OPERATORS && i < insn->read_count; i++)
    count += count_loads(insn->sources[i], budget);
  return count;
}

/* The cheaper load; of equals the lower, which leaves no piece between two pairs. */
static bool is_better(const struct insn *load, const struct insn *other) {
  const unsigned slots = load->assembly->cost.slots;
  return !other || slots < other->assembly->cost.slots ||
         (slots == other->assembly->cost.slots && load->accesses->offset < other->accesses->offset);
}

static bool join_best_pair(struct tree *tree, struct piece *pieces, unsigned *count) {
  struct piece best = {.joined = NULL};
  unsigned pair = 0;
  for (unsigned i = 0; i < *count * *count; i++) {
    struct piece both;
    if (join(tree->editor, &pieces[i / *count], &pieces[i % *count], &both) &&
        is_better(both.joined, best.joined)) {
      best = both;
      pair = i;
    }
  }
  if (!best.joined)
    return false;
  struct piece *high = &pieces[pair % *count];
  join_sources(tree, &best, high);
  pieces[pair / *count] = best;
  *high = pieces[--*count];
  return true;
}

static bool join_in_tree(struct editor *editor, struct insn *root) {
  struct tree tree;
  struct search search;
  tree_begin(&tree, &search, editor);
  tree.trust = TRUST_LOCAL;
  tree.may_stand_alone = true;
  if (!tree_grow(&tree, root) || tree.goal.join != EXPR_CONST)
    return false;
  struct piece pieces[MAX_SOURCES];
  unsigned count = 0;
  for (unsigned source = 0; source < search.source_count; source++)
    count += find_piece(&tree, source, &pieces[count]);
  unsigned limit = tree_dying_cost(&tree);
  bool has_joined = false;
  for (; join_best_pair(&tree, pieces, &count); limit += STEP_COST)
    has_joined = true;
  const struct plan *plan = has_joined ? tree_plan(&tree, limit) : NULL;
  if (!plan)
    return false;
  struct edit edit = edit_begin(editor->graph);
  for (const struct piece *piece = pieces; piece < pieces + count; piece++)
    if (piece->joined)
      edit_insert_before(&edit, piece->place.insn, piece->joined);
  emit_plan(&edit, &tree, plan);
  return editor_commit(editor, &edit, "memory.joined-loads");
}

/* The largest tree goes first, since it has the most pairs to choose from. */
static bool join_from_outside(struct editor *editor, struct insn *root, unsigned depth) {
  struct insn *reader = sole_reader(root, insn_single_set(root)->target->reg);
  return (reader && depth && moves_bits(editor, reader) &&
          join_from_outside(editor, reader, depth - 1)) ||
         (root->read_count == 2 && join_in_tree(editor, root));
}

static bool join_loads(struct editor *editor, struct insn *root) {
  unsigned budget = MAX_MEMBERS;
  return editor->graph->stage == STAGE_EARLY && root->read_count == 2 &&
         count_loads(root, &budget) >= 2 && may_be_root(editor, root) &&
         join_from_outside(editor, root, MAX_SOURCES);
}

const struct peephole memory_loads = {
    .rewrites = {"memory.joined-loads"},
    .operators = OPERATOR(IOR) | OPERATOR(XOR) | OPERATOR(PLUS) | OPERATOR(INSERT),
    .apply = join_loads,
};
