/* Tests a value in storage, where it is loaded only to be tested against a constant.
 *
 *   before:  ic   r1,0(r5)           after:  tm  0(r5),48
 *            stc  r4,0(r5)                   stc r4,0(r5)
 *            tmll r1,48
 *
 * The test takes the load's place if the flags are free from there on, and otherwise stays, if
 * nothing between disturbs the load. A test under mask reads only the byte that has its bits. */
#include "passes/compare/source.h"
#include "passes/memory/access.h"
#include "support/bits.h"

enum { CHAIN_LIMIT = 4 };

struct storage_test {
  struct compare_state *pass;
  struct place load;
  unsigned between; /* Insns that pass the value on. */
};

static bool find_load(struct storage_test *found) {
  const struct test *test = &found->pass->test;
  const struct expr *tested = test->left->code == EXPR_AND ? test->left->operand[0] : test->left;
  struct insn *insn = private_writer(test->setter, tested);
  for (; insn && found->between < CHAIN_LIMIT && insn_single_set(insn); found->between++) {
    found->load = loaded_place(insn);
    if (insn->access_count || insn->read_count != 1)
      return found->load.memory && !(insn->traits & TRAIT_FRAME_CODE);
    insn = insn->sources[0] && sole_reader(insn->sources[0], insn->reads[0]) == insn
               ? insn->sources[0]
               : NULL;
  }
  return false;
}

/* `left` and `right` say the same as `whole` and `wanted`, which the predicates can speak of. */
static bool offer(const struct storage_test *found, const struct expr *whole, uint64_t wanted,
                  const struct expr *left, uint64_t right) {
  struct compare_state *pass = found->pass;
  struct insn *setter = pass->test.setter;
  struct matches matches;
  if (!matches_find(&matches, pass, NULL, value_read(&pass->values, found->load.insn, whole),
                    value_constant(&pass->values, whole->width, wanted)))
    return false;
  for (unsigned i = 0; left->code == EXPR_AND && i < pass->test.reader_count; i++)
    matches.conditions[0][i] &= CONDITIONS_EQUALITY;
  struct source source = {
      .insn = found->load.insn, .left = left, .right = expr_const(pass->arena, left->width, right)};
  const struct edit edit = edit_begin(pass->editor->graph);
  if (source_use(pass, &edit, &source, &matches, "compare.storage"))
    return true;
  source.insn = setter;
  return has_same_inputs(left, found->load.insn, setter) &&
         place_is_undisturbed(found->load, found->load.insn, setter) &&
         source_use(pass, &edit, &source, &matches, "compare.storage");
}

static bool offer_mask(const struct storage_test *found, uint64_t mask, uint64_t wanted) {
  const struct graph *graph = found->pass->editor->graph;
  const struct expr *memory = found->load.memory;
  const unsigned byte = trailing_zeros(mask) / 8;
  if (!mask || mask > low_mask(memory->width) || mask >> 8 * byte > UINT8_MAX ||
      (memory->width > 8 && !place_may_change_shape(found->load)))
    return false;
  const struct expr *part =
      expr_reshaped(graph->arena, memory, memory->operand[0],
                    graph->is_big_endian ? place_size(found->load) - 1 - byte : byte, 8);
  return offer(
      found,
      expr_binary(graph->arena, EXPR_AND, memory->width, memory,
                  expr_const(graph->arena, memory->width, mask)),
      wanted,
      expr_binary(graph->arena, EXPR_AND, 8, part, expr_const(graph->arena, 8, mask >> 8 * byte)),
      wanted >> 8 * byte);
}

static bool offer_encoding(const struct storage_test *found, const struct encoding *encoding) {
  const struct expr *memory = found->load.memory;
  const struct expr *value = &encoding->left->expr;
  uint64_t bound = 0;
  if (encoding->kind == ENCODING_MASK)
    return offer_mask(found, encoding->mask, 0);
  if (encoding->kind != ENCODING_RANGE)
    return false;
  const uint64_t mask = value->code == EXPR_AND ? value->operand[1]->value : 0;
  if ((encoding->from == mask || encoding->to == mask) && offer_mask(found, mask, mask))
    return true;
  return value->code == EXPR_MEM && encoding_bound(encoding, &bound) &&
         offer(found, memory, bound, memory, bound);
}

static bool test_in_storage(struct editor *editor, struct insn *insn) {
  struct storage_test found = {.pass = state_of_predicates(editor, insn)};
  const struct test *test = found.pass ? &found.pass->test : NULL;
  if (!test || !find_load(&found))
    return false;
  /* A compare-and-branch would become two insns again. */
  if (test->flags == NO_REGISTER && !found.between && !private_writer(insn, test->right))
    return false;
  const struct predicate *predicate = &test->readers[0].predicate;
  for (unsigned i = predicate->count; i--;)
    if (offer_encoding(&found, &predicate->encodings[i]))
      return true;
  return false;
}

const struct peephole compare_storage = {
    .rewrites = {"compare.storage"},
    .operators = ANY_TEST,
    .needs_allocation = true,
    .apply = test_in_storage,
};
