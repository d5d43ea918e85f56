/* Multiplies by a constant in one instruction, where the CPU's model prefers that to GCC's chain.
 *
 *   before:  sllg t,x,1          after:  mghi x,24
 *            agr  t,x
 *            sllg x,t,3
 *
 * Safe since arithmetic wraps. It serves vectors too, whose insns are lifted as one lane. A factor
 * that needs a register is loaded in front of the loop. */
#include "analysis/uses.h"
#include "passes/memory/linear.h"
#include "passes/peephole.h"
#include "support/bits.h"

enum {
  CHAIN_LIMIT = 40,
  REGION_LIMIT = 16,
  /* A factor in a register may take a place in the literal pool, and the pool a register. */
  SLOTS_FOR_A_REGISTER = 5,
};

/* The insns that serve only to make the root's result `factor` times `source`. */
struct chain {
  struct insn *members[CHAIN_LIMIT]; /* The root, and then backwards. */
  unsigned count;
  struct multiple product;
};

static bool is_member(const struct chain *chain, unsigned count, const struct insn *insn) {
  for (unsigned i = 0; i < count; i++)
    if (chain->members[i] == insn)
      return true;
  return false;
}

static bool dies_with(const struct chain *chain, unsigned count, const struct insn *insn) {
  const struct effect *set = insn_single_set(insn);
  while (set && insn != chain->members[0]) {
    insn = insn->next;
    if (insn_reads(insn, set->target->reg) && !is_member(chain, count, insn))
      return false;
    if (insn_writes(insn, set->target->reg))
      return true;
  }
  return set && !live_after(insn, set->target->reg);
}

/* The longest; `count` is 0 if there is none. */
static void find_chain(struct chain *chain, struct insn *root) {
  const struct effect *set = insn_single_set(root);
  struct linear sum = {.width = set ? set->target->width : 0};
  chain->count = 0;
  if (!set || !linear_add(&sum, root, set->value, 1))
    return;
  struct insn *member = root;
  for (unsigned count = 1; count <= CHAIN_LIMIT && !sum.constant; count++) {
    chain->members[count - 1] = member;
    const struct multiple *only = sum.multiples;
    if (sum.count == 1 && only->of->code == EXPR_REG && !register_is_hard(only->of->reg) &&
        insn_writer_before(root, only->of->reg) == only->writer) {
      chain->product = *only;
      chain->count = count;
    }
    member = linear_open(&sum);
    if (!member || !dies_with(chain, count, member))
      return;
  }
}

/* Its latency is that of the longest path. */
static struct cost cost_of(struct editor *editor, const struct chain *chain) {
  struct cost total = {0};
  unsigned ready[CHAIN_LIMIT];
  for (unsigned i = chain->count; i--;) {
    struct insn *insn = chain->members[i];
    const struct cost cost = select_assembly(&editor->selector, insn)->cost;
    ready[i] = 0;
    for (unsigned j = i + 1; j < chain->count; j++)
      if (ready[j] > ready[i] && insn_reads(insn, insn_single_set(chain->members[j])->target->reg))
        ready[i] = ready[j];
    const bool is_copy = insn_copy_source(insn) != NO_REGISTER;
    total.latency = ready[i] += is_copy ? 0 : cost.latency;
    total.slots += is_copy ? 0 : cost.slots;
  }
  return total;
}

/* So that one factor goes into the pool for a whole chain. */
static bool goes_on(struct insn *root) {
  struct chain longer;
  unsigned distance = 0;
  for (struct insn *insn = root->next; insn && distance++ < CHAIN_LIMIT; insn = insn->next) {
    find_chain(&longer, insn);
    if (is_member(&longer, longer.count, root))
      return true;
  }
  return false;
}

/* The blocks on the ways from `start` to `user`. 0 if they are many, or have a call. */
static unsigned find_region(const struct block *start, struct block *user, struct block **region) {
  unsigned count = 0;
  region[count++] = user;
  for (unsigned next = 0; next < count; next++) {
    for (const struct insn *insn = region[next]->first; insn; insn = insn->next)
      if (insn->is_call)
        return 0;
    for (unsigned i = 0; i < region[next]->predecessor_count; i++) {
      const struct flow_edge *edge = region[next]->predecessors[i];
      if (edge->kind == EDGE_IRREGULAR || count == REGION_LIMIT)
        return 0;
      if (edge->from != start && !block_is_among(edge->from, region, count))
        region[count++] = edge->from;
    }
  }
  return count;
}

static bool load_before_loop(struct edit *edit, struct block *user, struct insn *load) {
  struct block *start = user->loop ? user->loop->header->dominator : NULL;
  struct block *region[REGION_LIMIT];
  const unsigned count =
      start && start->index && start->origin && start->frequency < user->frequency
          ? find_region(start, user, region)
          : 0;
  if (count)
    edit_insert_at_end(edit, start, load);
  for (unsigned i = 0; i < count; i++)
    edit_add_invariant(edit, region[i], load->effects->target, load->effects->value);
  return count;
}

static struct insn *select_product(struct editor *editor, const struct chain *chain,
                                   const struct expr *factor) {
  return editor_select_set(
      editor, insn_single_set(chain->members[0])->target,
      expr_binary(editor->graph->arena, EXPR_MULT, factor->width, chain->product.of, factor));
}

/* Two slots that are saved make up for a cycle that is added. */
static bool is_fast_enough(const struct block *block, struct cost chain, struct cost product) {
  return block->for_size || 2 * product.latency + product.slots <= 2 * chain.latency + chain.slots;
}

static bool multiply_at_once(struct editor *editor, const struct chain *chain) {
  struct graph *graph = editor->graph;
  struct insn *root = chain->members[0];
  const struct expr *source = chain->product.of;
  const struct expr *factor = expr_const(graph->arena, source->width, chain->product.factor);
  const struct cost cost = cost_of(editor, chain);
  const bool is_vector = graph->registers[source->reg].kind == REGISTER_OTHER;
  struct insn *product = is_vector ? NULL : select_product(editor, chain, factor);
  const struct expr *holder = NULL;
  if (!product && cost.slots >= SLOTS_FOR_A_REGISTER && !goes_on(root)) {
    holder = expr_reg(
        graph->arena, source->width,
        is_vector ? editor->host->new_pseudo_like(editor->host, insn_single_set(root)->target->reg)
                  : editor_scratch(editor, root, root, source->width, 0));
    product = select_product(editor, chain, holder);
  }
  if (!product || !is_fast_enough(root->block, cost, product->assembly->cost))
    return false;
  struct edit edit = edit_begin(graph);
  edit.keeps_values = true;
  struct insn *load = holder ? editor_select_set(editor, holder, factor) : NULL;
  if (holder && !(load && load_before_loop(&edit, root->block, load)))
    edit_insert_before(&edit, root, load);
  edit_replace(&edit, root, product);
  return editor_commit(editor, &edit, "memory.multiply");
}

static bool multiply(struct editor *editor, struct insn *root) {
  if (editor->graph->stage != STAGE_EARLY)
    return false;
  struct chain chain;
  find_chain(&chain, root);
  return chain.count > 1 && population(chain.product.factor) != 1 &&
         multiply_at_once(editor, &chain);
}

const struct peephole memory_multiply = {
    .rewrites = {"memory.multiply"},
    .operators =
        OPERATOR(PLUS) | OPERATOR(MINUS) | OPERATOR(NEG) | OPERATOR(ASHIFT) | OPERATOR(MULT),
    .apply = multiply,
};
