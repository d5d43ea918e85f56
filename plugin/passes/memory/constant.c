/* Builds a constant in fewer steps: from one that a register holds, or by rotating a short one.
 *
 *   before:  lis  r9,0x9a47          after:  li     r9,-26041
 *            ori  r9,r9,0xffff               rotldi r9,r9,32
 *            sldi r9,r9,16
 *            ori  r9,r9,0xffff
 *
 * The steps here are only guesses at what one instruction can do. Selection decides. */
#include "passes/memory/access.h"
#include "support/bits.h"

enum { IMMEDIATE_WIDTH = 16 };

struct builder {
  struct editor *editor;
  struct insn *root;
  const struct expr *target;
  uint64_t wanted;
  unsigned length; /* Of the sequence that builds it now. */
};

static const struct expr *with(const struct builder *builder, enum expr_code code,
                               const struct expr *operand, uint64_t constant) {
  struct arena *arena = builder->editor->graph->arena;
  return expr_binary(arena, code, operand->width, operand,
                     expr_const(arena, operand->width, constant));
}

static bool is_short(uint64_t value, unsigned width) {
  return sign_extend(value, width) == sign_extend(value, IMMEDIATE_WIDTH) ||
         (!(uint16_t)value && sign_extend(value, width) == (int32_t)value);
}

/* Each step sets the target. */
static bool offer(const struct builder *builder, const struct expr *const *steps, unsigned count) {
  struct edit edit = edit_begin(builder->editor->graph);
  for (unsigned i = 0; i < count && !edit.failed; i++)
    edit_insert_before(&edit, builder->root,
                       editor_select_set(builder->editor, builder->target, steps[i]));
  edit_remove(&edit, builder->root);
  return editor_commit(builder->editor, &edit, "memory.constant");
}

static bool offer_step(const struct builder *builder, const struct expr *step) {
  return offer(builder, &step, 1);
}

static bool offer_from(const struct builder *builder, const struct expr *holder, uint64_t held) {
  struct arena *arena = builder->editor->graph->arena;
  const unsigned width = holder->width;
  const uint64_t wanted = builder->wanted;
  if (held == wanted)
    return offer_step(builder, holder);
  if ((is_short(wanted - held, width) &&
       offer_step(builder, with(builder, EXPR_PLUS, holder, wanted - held))) ||
      ((held ^ wanted) <= UINT32_MAX &&
       offer_step(builder, with(builder, EXPR_XOR, holder, held ^ wanted))) ||
      (!((held + wanted) & low_mask(width)) &&
       offer_step(builder, expr_unary(arena, EXPR_NEG, width, holder))) ||
      ((held ^ wanted) == low_mask(width) &&
       offer_step(builder, expr_unary(arena, EXPR_NOT, width, holder))))
    return true;
  for (unsigned amount = 1; amount < width; amount++) {
    const enum expr_code code = rotate_left(held, amount, width) == wanted     ? EXPR_ROTATE
                                : (held << amount & low_mask(width)) == wanted ? EXPR_ASHIFT
                                                                               : EXPR_LSHIFTRT;
    if ((code != EXPR_LSHIFTRT || held >> amount == wanted) &&
        offer_step(builder, with(builder, code, holder, amount)))
      return true;
  }
  return false;
}

static bool derive_from_register(const struct builder *builder) {
  const struct graph *graph = builder->editor->graph;
  const unsigned width = builder->target->width;
  for (reg_id reg = 0; reg < HARD_REGISTER_LIMIT; reg++) {
    if (graph->registers[reg].kind != REGISTER_GENERAL || insn_reads(builder->root, reg))
      continue;
    const struct fact held = register_fact_read(fact_before(builder->root, reg), width);
    if (fact_is_constant(held) &&
        offer_from(builder, expr_reg(graph->arena, width, reg), held.ones))
      return true;
  }
  return false;
}

/* `seed` is built in `seed_length` steps, and `last` makes the constant of it. */
static bool offer_seed(const struct builder *builder, uint64_t seed, unsigned seed_length,
                       const struct expr *last) {
  const unsigned width = builder->target->width;
  const uint64_t low = seed_length > 1 ? (uint16_t)seed : 0;
  const struct expr *steps[] = {expr_const(builder->editor->graph->arena, width, seed - low),
                                low ? with(builder, EXPR_IOR, builder->target, low) : last, last};
  return offer(builder, steps, low ? 3 : 2);
}

/* The rotate's mask clears the zeros at either end, so the seed may have ones there. */
static bool rotate_seed(const struct builder *builder, unsigned seed_length) {
  const unsigned width = builder->target->width;
  const uint64_t below = low_mask(trailing_zeros(builder->wanted));
  const uint64_t above = low_mask(width) & ~low_mask(bit_length(builder->wanted));
  const uint64_t fillings[] = {0, above, below, above | below};
  for (unsigned i = 0; i < COUNT_OF(fillings); i++) {
    for (unsigned amount = !i; amount < width && (!i || fillings[i]); amount++) {
      const uint64_t seed = rotate_left(builder->wanted | fillings[i], width - amount, width);
      if (!is_short(seed_length > 1 ? seed & ~low_mask(IMMEDIATE_WIDTH) : seed, width))
        continue;
      const struct expr *last =
          amount ? with(builder, EXPR_ROTATE, builder->target, amount) : builder->target;
      if (offer_seed(builder, seed, seed_length,
                     i ? with(builder, EXPR_AND, last, ~fillings[i]) : last))
        return true;
    }
  }
  return false;
}

static bool derive_from_seed(const struct builder *builder) {
  const uint64_t low = (uint64_t)sign_extend(builder->wanted, IMMEDIATE_WIDTH);
  const uint64_t rest = (builder->wanted ^ low) & low_mask(builder->target->width);
  return (builder->length > 2 &&
          (rotate_seed(builder, 1) ||
           (rest <= UINT32_MAX &&
            offer_seed(builder, low, 1, with(builder, EXPR_XOR, builder->target, rest))))) ||
         (builder->length > 3 && rotate_seed(builder, 2));
}

static bool gives_constant(const struct insn *insn) {
  const struct effect *set = insn ? insn_single_set(insn) : NULL;
  return set && insn->read_count <= 1 && !set->target->flag_mode &&
         fact_is_constant(
             register_fact_read(fact_after(insn, set->target->reg), set->target->width));
}

static bool rebuild(struct editor *editor, struct insn *root) {
  if (root->read_count != 1 || !root->sources[0] || !gives_constant(root))
    return false;
  const struct expr *target = insn_single_set(root)->target;
  struct builder builder = {editor, root, target,
                            register_fact_read(fact_after(root, target->reg), target->width).ones,
                            1};
  for (const struct insn *step = root; step->read_count && gives_constant(step->sources[0]) &&
                                       sole_reader(step->sources[0], step->reads[0]) == step;
       step = step->sources[0])
    builder.length++;
  return builder.length > 1 && builder.wanted && !gives_constant(sole_reader(root, target->reg)) &&
         (derive_from_register(&builder) || derive_from_seed(&builder));
}

const struct peephole memory_constant = {
    .rewrites = {"memory.constant"},
    .operators = OPERATOR(IOR) | OPERATOR(XOR) | OPERATOR(AND) | OPERATOR(ASHIFT) |
                 OPERATOR(LSHIFTRT) | OPERATOR(INSERT),
    .needs_allocation = true,
    .apply = rebuild,
};
