/* The checker on moves and renamings: each rule kept and broken, and then at random. */
#include "analysis/facts.h"
#include "check/check.h"
#include "support/bits.h"
#include "unit/check/generator.h"
#include "unit/check/interpreter.h"

static const char ACCEPTED[] = "accepted";
static const char OTHER_WRITE[] = "a read of a register sees another write";
static const char OTHER_EXIT[] = "a register leaves the block with another value";
static const char OVERLAP[] = "a store crosses an access that may overlap it";
static const char HAS_EFFECT[] = "an insn with an effect crosses a jump";
static const char NOT_THE_SAME[] = "the insns are not the same";

static struct graph *graph;
static bool oracle_says_apart;

static bool may_alias(struct host *host, const struct access *earlier, const struct access *later) {
  (void)host, (void)earlier, (void)later;
  return !oracle_says_apart;
}

static struct host host = {.may_alias = may_alias};

/* Gives an empty block behind the entry. */
static struct block *begin(void) {
  graph = begin_function(STAGE_LATE, 64);
  return follow(graph, graph->blocks[0], EDGE_PLAIN);
}

static struct edit solved(void) {
  graph_order_blocks(graph);
  facts_solve(graph);
  return edit_begin(graph);
}

/* It ends the function. */
static const char *verdict(const struct edit *edit) {
  CHECK(!edit->failed && edit_is_motion(edit));
  struct checker *checker = checker_create(graph, &host);
  const char *reason = check_edit(checker, edit);
  checker_destroy(checker);
  arena_destroy(graph->arena);
  return reason ? reason : ACCEPTED;
}

static struct insn *sum(reg_id to, reg_id from) {
  return set_insn(graph, to, BINARY(PLUS, 64, REG(64, from), CONST(64, 1)));
}

static const struct expr *at(reg_id base, int offset) {
  return BINARY(PLUS, 64, REG(64, base), CONST(64, (uint64_t)offset));
}

static struct insn *load(reg_id to, reg_id base, int offset) {
  return set_insn(graph, to, UNARY(MEM, 64, at(base, offset)));
}

static struct insn *store(reg_id base, int offset) {
  return store_insn(graph, at(base, offset), REG(32, 6));
}

static struct insn *with(unsigned traits, struct insn *insn) {
  insn->traits |= traits;
  return insn;
}

static struct insn *clobbering(reg_id reg, struct insn *insn) {
  insn->call_clobbers = single_bit(reg);
  return insn;
}

static struct insn *sizeless(struct insn *insn) {
  insn->accesses[0].bytes = 0;
  return insn;
}

/* Moves `first` behind `second`, or `second` in front of `first`. The next block reads r1. */
static const char *swapped(struct block *block, struct insn *first, struct insn *second,
                           bool rises) {
  append(block, first);
  append(block, second);
  USE(follow(graph, block, EDGE_PLAIN), 1);
  struct edit edit = solved();
  if (rises)
    edit_insert_before(&edit, first, edit_take(&edit, second));
  else
    edit_insert_after(&edit, second, edit_take(&edit, first));
  return verdict(&edit);
}

#define CHECK_SWAP(first, second, want)                                                            \
  for (int rises = 0; rises < 2; rises++) {                                                        \
    struct block *block = begin();                                                                 \
    CHECK_STRING(swapped(block, first, second, rises), want);                                      \
  }

static void registers(void) {
  CHECK_SWAP(sum(1, 3), sum(2, 3), ACCEPTED)
  CHECK_SWAP(sum(2, 3), sum(1, 2), OTHER_WRITE)
  CHECK_SWAP(sum(1, 2), sum(2, 3), OTHER_WRITE)
  CHECK_SWAP(sum(1, 2), sum(1, 3), OTHER_EXIT)
  CHECK_SWAP(sum(4, 2), sum(4, 3), ACCEPTED)
  CHECK_SWAP(sum(STACK_POINTER, 2), sum(STACK_POINTER, 3), OTHER_EXIT)
}

static void clobbers(void) {
  CHECK_SWAP(clobbering(4, sum(2, 3)), sum(1, 3), ACCEPTED)
  CHECK_SWAP(clobbering(1, sum(2, 3)), sum(1, 3), OTHER_EXIT)
  CHECK_SWAP(sum(1, 4), clobbering(4, sum(2, 3)), OTHER_WRITE)
}

static void memory_by_addresses(void) {
  /* Addresses settle it, whatever the oracle says. */
  for (int apart = 0; apart < 2; apart++) {
    oracle_says_apart = apart;
    CHECK_SWAP(load(1, 2, 0), load(3, 2, 0), ACCEPTED)
    CHECK_SWAP(store(2, 0), load(1, 2, 4), ACCEPTED)
    CHECK_SWAP(store(2, 0), load(1, 2, 3), OVERLAP)
    CHECK_SWAP(store(2, 0), load(1, 2, -8), ACCEPTED)
    CHECK_SWAP(store(2, 0), load(1, 2, -7), OVERLAP)
    CHECK_SWAP(load(1, 2, 0), store(2, 7), OVERLAP)
    CHECK_SWAP(store(2, 0), store(2, 4), ACCEPTED)
    CHECK_SWAP(store(2, 0), store(2, 2), OVERLAP)
    CHECK_SWAP(sizeless(store(2, 0)), load(1, 2, 64), OVERLAP)
  }
}

static void memory_by_the_oracle(void) {
  for (int apart = 0; apart < 2; apart++) {
    oracle_says_apart = apart;
    const char *want = apart ? ACCEPTED : OVERLAP;
    CHECK_SWAP(store(2, 0), load(1, 3, 64), want)
    /* One register, but with two values. */
    struct block *block = begin();
    struct insn *first = append(block, store(2, 0));
    append(block, sum(2, 2));
    struct insn *second = append(block, load(1, 2, 64));
    struct edit edit = solved();
    struct insn *step = edit_take(&edit, first->next);
    insn_rename(graph, step, 2, 3, true);
    edit_insert_before(&edit, first, step);
    struct insn *copy = edit_take(&edit, second);
    insn_rename(graph, copy, 2, 3, false);
    edit_insert_before(&edit, first, copy);
    CHECK_STRING(verdict(&edit), want);
  }
}

static void traits(void) {
  oracle_says_apart = true;
  CHECK_SWAP(with(TRAIT_BARRIER, sum(1, 3)), sum(2, 3), "an insn crosses a barrier")
  CHECK_SWAP(sum(1, 3), with(TRAIT_BARRIER, sum(2, 3)), "an insn crosses a barrier")
  CHECK_SWAP(with(TRAIT_VOLATILE, load(1, 3, 0)), load(2, 3, 0), ACCEPTED)
  CHECK_SWAP(with(TRAIT_VOLATILE, load(1, 3, 0)), with(TRAIT_VOLATILE, load(2, 3, 0)),
             "volatile accesses change their order")
  CHECK_SWAP(with(TRAIT_FENCES_MEMORY, sum(1, 3)), sum(2, 3), ACCEPTED)
  CHECK_SWAP(with(TRAIT_FENCES_MEMORY, sum(1, 3)), load(2, 3, 0),
             "an access to memory crosses a fence")
  CHECK_SWAP(with(TRAIT_FRAME_CODE, sum(1, 3)), with(TRAIT_FRAME_CODE, sum(2, 3)), ACCEPTED)
  CHECK_SWAP(with(TRAIT_FRAME_CODE, sum(1, 3)), with(TRAIT_FRAME_RELATED, sum(2, 3)),
             "frame-related insns change their order")
}

/* r2 = r3 + 1; r4 = r2 + r5; and the next block reads r1 and r4. */
static const char *renamed(reg_id to, bool renames_reader, unsigned traits) {
  struct block *block = begin();
  struct insn *writer = append(block, with(traits, sum(2, 3)));
  struct insn *reader = SET(block, 4, BINARY(PLUS, 64, REG(64, 2), REG(64, 5)));
  struct block *next = follow(graph, block, EDGE_PLAIN);
  USE(next, 1);
  USE(next, 4);
  struct edit edit = solved();
  struct insn *copy = insn_copy(graph, writer);
  insn_rename(graph, copy, 2, to, true);
  edit_replace(&edit, writer, copy);
  copy = insn_copy(graph, reader);
  insn_rename(graph, copy, 2, renames_reader ? to : 2, false);
  edit_replace(&edit, reader, copy);
  return verdict(&edit);
}

static void renaming(void) {
  CHECK_STRING(renamed(6, true, 0), ACCEPTED);
  CHECK_STRING(renamed(3, true, 0), ACCEPTED);
  CHECK_STRING(renamed(4, true, 0), ACCEPTED);
  CHECK_STRING(renamed(6, false, 0), OTHER_WRITE);
  CHECK_STRING(renamed(5, true, 0), OTHER_WRITE);
  CHECK_STRING(renamed(1, true, 0), OTHER_EXIT);
  CHECK(renamed(STACK_POINTER, true, 0) != ACCEPTED);
  CHECK_STRING(renamed(6, true, TRAIT_FIXED_NAMES), NOT_THE_SAME);
}

/* The stack pointer moves twice, and ends the same either way. */
static void fixed_registers_keep_their_names(void) {
  struct block *block = begin();
  struct insn *first = append(block, sum(STACK_POINTER, STACK_POINTER));
  struct insn *second = append(block, sum(STACK_POINTER, STACK_POINTER));
  struct edit edit = solved();
  struct insn *new_first = insn_copy(graph, first), *new_second = insn_copy(graph, second);
  insn_rename(graph, new_first, STACK_POINTER, 5, true);
  insn_rename(graph, new_second, STACK_POINTER, 5, false);
  edit_replace(&edit, first, new_first);
  edit_replace(&edit, second, new_second);
  CHECK_STRING(verdict(&edit), NOT_THE_SAME);
}

static void one_insn_for_another(void) {
  struct block *block = begin();
  struct insn *kept = append(block, sum(1, 3));
  struct insn *lost = append(block, sum(2, 3));
  struct edit edit = solved();
  edit_replace(&edit, lost, insn_copy(graph, kept));
  CHECK_STRING(verdict(&edit), NOT_THE_SAME);
}

enum way { SINKS, RISES, RISES_FROM_A_JOIN };

/* The jump tests r5. One side has the insn, or gets it, and reads r1; the other side reads r2. */
static const char *crossed(struct block *upper, struct insn *insn, enum way way) {
  struct block *lower = follow(graph, upper, EDGE_TAKEN);
  struct block *other = follow(graph, upper, EDGE_NOT_TAKEN);
  append(way == SINKS ? upper : lower, insn);
  append(upper, branch_insn(graph, BINARY(NE, 32, REG(64, 5), CONST(64, 0))));
  USE(lower, 1);
  USE(other, 2);
  if (way == RISES_FROM_A_JOIN)
    graph_add_edge(graph, other, lower, EDGE_PLAIN);
  struct edit edit = solved();
  if (way == SINKS)
    edit_insert_at_start(&edit, lower, edit_take(&edit, insn));
  else
    edit_insert_at_end(&edit, upper, edit_take(&edit, insn));
  return verdict(&edit);
}

#define CHECK_CROSSING(insn, way, want)                                                            \
  {                                                                                                \
    struct block *upper = begin();                                                                 \
    CHECK_STRING(crossed(upper, insn, way), want);                                                 \
  }

static void over_a_jump(void) {
  for (enum way way = SINKS; way <= RISES; way++) {
    CHECK_CROSSING(sum(1, 3), way, ACCEPTED)
    CHECK_CROSSING(sum(2, 3), way, OTHER_EXIT)
    CHECK_CROSSING(clobbering(2, sum(1, 3)), way, OTHER_EXIT)
    CHECK_CROSSING(sum(STACK_POINTER, 3), way, OTHER_EXIT)
    CHECK_CROSSING(sum(5, 3), way, OTHER_WRITE)
    CHECK_CROSSING(store(3, 0), way, HAS_EFFECT)
    CHECK_CROSSING(with(TRAIT_VOLATILE, load(1, 3, 0)), way, HAS_EFFECT)
    CHECK_CROSSING(with(TRAIT_STAYS_IN_BLOCK, sum(1, 3)), way, HAS_EFFECT)
    CHECK_CROSSING(with(TRAIT_FRAME_CODE, sum(1, 3)), way, HAS_EFFECT)
  }
  CHECK_CROSSING(load(1, 3, 0), SINKS, ACCEPTED)
  CHECK_CROSSING(load(1, 3, 0), RISES, "an insn that may trap is speculated")
  CHECK_CROSSING(sum(1, 3), RISES_FROM_A_JOIN, "insns move between blocks that are not one path")
}

static void move_at_random(struct generator *generator, struct edit *edit, struct insn *insn) {
  struct block *block = insn->block;
  const uint64_t way = random_below(&generator->random, 4);
  const uint64_t choice = random_next(&generator->random);
  struct insn *anchor = insn->next;
  while (anchor && anchor->next && !random_below(&generator->random, 3))
    anchor = anchor->next;
  if (way == 0 && block->successor_count)
    edit_insert_at_start(edit, block->successors[choice % block->successor_count]->to,
                         edit_take(edit, insn));
  else if (way == 1 && block->predecessor_count)
    edit_insert_at_end(edit, block->predecessors[choice % block->predecessor_count]->from,
                       edit_take(edit, insn));
  else if (anchor && !anchor->ends_block)
    edit_insert_after(edit, anchor, edit_take(edit, insn));
}

/* Now and then it misses a reader. */
static void rename_at_random(struct generator *generator, struct edit *edit, struct insn *writer) {
  const reg_id from = writer->writes[0];
  const reg_id to = generate_register(generator);
  struct insn *copy = insn_copy(graph, writer);
  insn_rename(graph, copy, from, to, true);
  edit_replace(edit, writer, copy);
  for (struct insn *insn = writer->next; insn; insn = insn->next) {
    if (insn_reads(insn, from) && insn_writer_before(insn, from) == writer &&
        random_below(&generator->random, 8)) {
      copy = insn_copy(graph, insn);
      insn_rename(graph, copy, from, to, false);
      edit_replace(edit, insn, copy);
    }
  }
  edit->failed |= from == to || from == FLAGS;
}

/* The interpreter draws what an insn leaves undefined by its id. */
static void inherit_ids(const struct edit *edit) {
  for (unsigned r = 0; r < edit->revision_count; r++)
    for (unsigned i = 0; i < edit->revisions[r].count; i++)
      if (!edit->revisions[r].insns[i]->block)
        edit->revisions[r].insns[i]->id = edit->revisions[r].insns[i]->copy_of->id;
}

/* The interpreter records when each of them runs, pinned ones too. */
static void fence_opaque_insns(void) {
  for (unsigned b = 0; b < graph->block_count; b++)
    for (struct insn *insn = graph->blocks[b]->first; insn; insn = insn->next)
      insn->traits |= insn->opaque ? TRAIT_BARRIER : 0;
}

static void accepted_motions_change_no_run(void) {
  enum { FUNCTIONS = 500, EDITS_EACH = 16 };
  struct generator generator = {.random = {1}};
  unsigned moves = 0, crossings = 0, renamings = 0, refusals = 0;
  oracle_says_apart = false;
  for (unsigned f = 0; f < FUNCTIONS && !*test_failures(); f++) {
    generate_function(&generator);
    graph = generator.graph;
    struct facts *facts = facts_solve(graph);
    fence_opaque_insns();
    struct checker *checker = checker_create(graph, &host);
    const uint64_t digest = digest_of_runs(graph);
    for (unsigned i = 0; i < EDITS_EACH && !*test_failures(); i++) {
      struct insn *insn = pick_insn(&generator);
      if (!insn || insn->opaque || insn->ends_block)
        continue;
      struct edit edit = edit_begin(graph);
      const bool renames = insn->write_count && !random_below(&generator.random, 3);
      (renames ? rename_at_random : move_at_random)(&generator, &edit, insn);
      if (edit.failed || !edit.revision_count)
        continue;
      if (check_edit(checker, &edit)) {
        refusals++;
        continue;
      }
      ++*(renames ? &renamings : edit.revision_count == 1 ? &moves : &crossings);
      inherit_ids(&edit);
      edit_apply(&edit);
      facts_update(facts, &edit);
      if (!CHECK_EQUAL(digest_of_runs(graph), digest))
        graph_print(stdout, graph);
    }
    checker_destroy(checker);
    arena_destroy(graph->arena);
  }
  printf("%u moves, %u crossings and %u renamings accepted, %u refused\n", moves, crossings,
         renamings, refusals);
  CHECK(moves > 100 && crossings > 20 && renamings > 100 && refusals > 100);
}

int main(void) {
  RUN(registers);
  RUN(clobbers);
  RUN(memory_by_addresses);
  RUN(memory_by_the_oracle);
  RUN(traits);
  RUN(renaming);
  RUN(fixed_registers_keep_their_names);
  RUN(one_insn_for_another);
  RUN(over_a_jump);
  RUN(accepted_motions_change_no_run);
  return test_status();
}
