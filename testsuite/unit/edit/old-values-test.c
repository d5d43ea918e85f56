/* What a debugger is told of registers, behind insns that have been removed, moved and renamed. */
#include "analysis/facts.h"
#include "edit/old-values.h"
#include "unit/check/builder.h"
#include "unit/test.h"

static struct graph *graph;
static struct facts *facts;
static struct lineage *lineage;
static struct old_values *values;

static struct block *begin(void) {
  graph = begin_function(STAGE_LATE, 64);
  return follow(graph, graph->blocks[0], EDGE_PLAIN);
}

static struct edit solved(void) {
  graph_order_blocks(graph);
  facts = facts_solve(graph);
  lineage = lineage_create(graph);
  return edit_begin(graph);
}

/* `timeline` has the old and new insns of block 1, and then a null. The cursor enters that block.
 */
static void apply(const struct edit *edit, struct insn *const *timeline) {
  lineage_record(lineage, edit);
  edit_apply(edit);
  facts_update(facts, edit);
  values = old_values_create(graph, lineage);
  for (; *timeline; timeline++)
    old_values_append(values, graph->blocks[1], *timeline);
  old_values_solve(values);
  old_values_enter(values, graph->blocks[1]);
}

static uint64_t changed_behind(const struct insn *insn, reg_id reg) {
  old_values_step(values, insn);
  return old_register_here(values, reg).changed;
}

static const struct insn *old_writer(reg_id reg) {
  const struct old_value *value = old_register_here(values, reg).value;
  return value ? value->insn : NULL;
}

static void removed(void) {
  struct block *block = begin();
  struct insn *source = SET(block, 1, UNARY(NOT, 64, REG(64, 2)));
  struct insn *mask = SET(block, 1, BINARY(AND, 64, REG(64, 1), CONST(64, 255)));
  struct insn *store = append(block, store_insn(graph, REG(64, 3), REG(8, 1)));
  struct block *next = follow(graph, block, EDGE_PLAIN);
  struct edit edit = solved();
  edit_remove(&edit, mask);
  apply(&edit, (struct insn *[]){source, mask, store, NULL});
  CHECK_EQUAL(changed_behind(source, 1), 0);
  CHECK_EQUAL(changed_behind(mask, 1), ~UINT64_C(255));
  if (CHECK(old_writer(1) == mask))
    CHECK_EQUAL(old_register_here(values, 1).value->inputs[0].changed, 0);
  CHECK(has_other_writes(values, 1) && !has_other_writes(values, 2));
  old_values_enter(values, next);
  CHECK(old_register_here(values, 1).changed == ~UINT64_C(255) && old_writer(1) == mask);
  arena_destroy(graph->arena);
}

static void moved(void) {
  for (int rises = 0; rises < 2; rises++) {
    struct block *block = begin();
    struct insn *first = SET(block, 4, CONST(64, 0));
    struct insn *old = SET(block, 1, UNARY(NOT, 64, REG(64, 2)));
    struct insn *last = SET(block, 5, CONST(64, 0));
    struct insn *use = USE(block, 1);
    struct edit edit = solved();
    struct insn *copy = edit_take(&edit, old);
    edit_insert_before(&edit, rises ? first : use, copy);
    struct insn *const risen[] = {copy, first, old, last, use, NULL};
    struct insn *const sunk[] = {first, old, last, copy, use, NULL};
    apply(&edit, rises ? risen : sunk);
    if (!rises)
      CHECK_EQUAL(changed_behind(first, 1), 0);
    CHECK_EQUAL(changed_behind(rises ? copy : old, 1), UINT64_MAX);
    CHECK(old_writer(1) == (rises ? NULL : old));
    CHECK_EQUAL(changed_behind(rises ? first : last, 1), UINT64_MAX);
    CHECK_EQUAL(changed_behind(rises ? old : copy, 1), 0);
    arena_destroy(graph->arena);
  }
}

static void renamed(void) {
  struct block *block = begin();
  struct insn *writer = SET(block, 1, UNARY(NOT, 64, REG(64, 2)));
  struct insn *reader = SET(block, 3, UNARY(NEG, 64, REG(64, 1)));
  struct insn *use = USE(block, 3);
  struct edit edit = solved();
  struct insn *new_writer = insn_copy(graph, writer), *new_reader = insn_copy(graph, reader);
  insn_rename(graph, new_writer, 1, 4, true);
  insn_rename(graph, new_reader, 1, 4, false);
  edit_replace(&edit, writer, new_writer);
  edit_replace(&edit, reader, new_reader);
  apply(&edit, (struct insn *[]){writer, reader, new_writer, new_reader, use, NULL});
  CHECK_EQUAL(changed_behind(writer, 4), 0);
  old_values_step(values, reader);
  CHECK_EQUAL(changed_behind(new_writer, 4), UINT64_MAX);
  CHECK_EQUAL(changed_behind(new_reader, 3), 0);
  CHECK(old_register_here(values, 1).changed == UINT64_MAX && old_writer(1) == writer);
  arena_destroy(graph->arena);
}

static bool is_same_access(struct host *host, const struct access *a, const struct access *b) {
  (void)host;
  return a == b;
}

static void moved_store(void) {
  struct host host = {.may_alias = is_same_access};
  struct block *block = begin();
  struct insn *store = append(block, store_insn(graph, REG(64, 3), REG(8, 1)));
  struct insn *other = SET(block, 4, CONST(64, 0));
  struct edit edit = solved();
  struct insn *copy = edit_take(&edit, store);
  edit_insert_after(&edit, other, copy);
  struct insn *const timeline[] = {store, other, copy, NULL};
  apply(&edit, timeline);
  CHECK(!memory_changed_here(values, &host, store->accesses));
  for (struct insn *const *insn = timeline; *insn; insn++) {
    old_values_step(values, *insn);
    CHECK_EQUAL(memory_changed_here(values, &host, store->accesses), *insn != copy);
    CHECK(!memory_changed_here(values, &host, &(struct access){.bytes = 1}));
  }
  arena_destroy(graph->arena);
}

int main(void) {
  RUN(removed);
  RUN(moved);
  RUN(renamed);
  RUN(moved_store);
  return test_status();
}
