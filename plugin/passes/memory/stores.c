/* Joins two adjacent stores of constants, or of adjacent bytes of one register.
 *
 *   before:  srlk t,x,8              after:  stcm x,7,0(p)
 *            sth  t,0(p)
 *            stc  x,2(p)
 *
 * Safe when the first store can wait for the second, and the register is unchanged until then. */
#include "passes/memory/access.h"
#include "passes/rotate/trace.h"
#include "support/bits.h"

enum { TRACE_STEPS = 24 };

/* Follows stored values back to one register, as it is in front of `last`. */
struct tracer {
  const struct editor *editor;
  const struct insn *reader, *last;
  unsigned steps;
  reg_id source;
};

static bool is_followed(const struct insn *writer, bool is_vector) {
  const struct effect *set = writer ? insn_single_set(writer) : NULL;
  return set && trace_follows(set->value) && set->value->code != EXPR_PLUS &&
         (is_vector || writer->read_count == 1);
}

static struct origins trace_register(void *context, const struct expr *leaf) {
  struct tracer *tracer = context;
  const struct insn *reader = tracer->reader;
  const struct fact fact = fact_of(reader, leaf);
  if (fact_is_constant(fact))
    return origins_constant(fact.ones, low_mask(leaf->width));
  const enum register_kind kind = tracer->editor->graph->registers[leaf->reg].kind;
  const struct insn *writer = insn_writer_before(reader, leaf->reg);
  if (tracer->steps < TRACE_STEPS && is_followed(writer, kind == REGISTER_OTHER)) {
    const reg_id source = tracer->source;
    tracer->reader = writer;
    tracer->steps++;
    const struct origins value = trace(insn_single_set(writer)->value, trace_register, tracer);
    tracer->reader = reader;
    if (!value.lost)
      return value;
    tracer->source = source;
  }
  if (kind != REGISTER_GENERAL || !editor_may_read(tracer->editor, tracer->last, leaf->reg) ||
      !has_same_inputs(leaf, reader, tracer->last) ||
      (tracer->source != NO_REGISTER && tracer->source != leaf->reg))
    return origins_lost();
  tracer->source = leaf->reg;
  return origins_source(0, 0, 0, UINT64_MAX);
}

/* The stored bytes, as part of a value of `size` bytes that begins `offset` before them. */
static struct origins stored_bytes(struct tracer *tracer, struct place store, unsigned offset,
                                   unsigned size, bool is_reversed) {
  const struct expr *value = store.insn->effects->value;
  struct expr swapped = {
      .code = EXPR_BSWAP, .width = value->width, .operand_count = 1, .operand = {value}};
  tracer->reader = store.insn;
  const struct origins bytes = trace(is_reversed ? &swapped : value, trace_register, tracer);
  const unsigned shift =
      8 * (tracer->editor->graph->is_big_endian != is_reversed ? size - offset - place_size(store)
                                                               : offset);
  return origins_moved(&bytes, shift, low_mask(value->width) << shift);
}

static struct insn *select_store(struct editor *editor, const struct expr *memory,
                                 const struct expr *value, bool is_reversed) {
  struct arena *arena = editor->graph->arena;
  if (value->code == EXPR_REG)
    value = population(memory->width) == 1
                ? expr_reg(arena, memory->width, value->reg)
                : expr_unary(arena, EXPR_TRUNCATE, memory->width,
                             expr_reg(arena, editor->graph->word_width, value->reg));
  const struct effect store = {
      EFFECT_STORE, memory,
      is_reversed ? expr_unary(arena, EXPR_BSWAP, memory->width, value) : value, false};
  return editor_select(editor, &store, 1);
}

/* Stores the low bytes of `value`, by way of a register if need be. */
static bool commit(struct editor *editor, struct place first, struct place last,
                   const struct expr *memory, const struct expr *value, bool is_reversed) {
  struct arena *arena = editor->graph->arena;
  const bool is_constant = value->code == EXPR_CONST;
  struct insn *store =
      value->operand_count
          ? NULL
          : select_store(editor, memory,
                         is_constant ? expr_const(arena, memory->width, value->value) : value,
                         is_reversed);
  struct edit edit = edit_begin(editor->graph);
  const reg_id scratch = store || value->code == EXPR_REG
                             ? NO_REGISTER
                             : editor_scratch(editor, last.insn, last.insn, value->width, 0);
  if (scratch != NO_REGISTER) {
    const struct expr *holder = expr_reg(arena, value->width, scratch);
    edit_insert_before(&edit, last.insn, editor_select_set(editor, holder, value));
    store = select_store(editor, memory, holder, is_reversed);
  }
  const struct expr *pointer = !store && value->code == EXPR_REG
                                   ? address_in_register(editor, &edit, last.insn,
                                                         memory->operand[0], single_bit(value->reg))
                                   : NULL;
  if (pointer) {
    struct expr *pointed = expr_copy(arena, memory);
    pointed->operand[0] = pointer;
    store = select_store(editor, pointed, value, is_reversed);
  }
  edit_replace(&edit, last.insn, store);
  if (first.insn == last.insn)
    return editor_commit(editor, &edit, "memory.stored-bytes");
  edit_remove(&edit, first.insn);
  return editor_commit(editor, &edit, "memory.joined-stores");
}

/* The register or constant whose low `width` bits are `bytes`, perhaps shifted; or null. */
static const struct expr *value_of(const struct tracer *tracer, const struct origins *bytes,
                                   unsigned width) {
  struct arena *arena = tracer->editor->graph->arena;
  const struct term *term = bytes->terms;
  if (bytes->lost || bytes->care != low_mask(width))
    return NULL;
  if (!bytes->count)
    return expr_const(arena, width > 32 ? 64 : 32, (uint64_t)sign_extend(bytes->ones, width));
  const unsigned shift = (64U - term->amount) % 64;
  if (bytes->count > 1 || term->is_fill || term->mask != bytes->care || shift + width > 64)
    return NULL;
  const struct expr *source = expr_reg(arena, shift + width > 32 ? 64 : 32, tracer->source);
  return shift ? expr_binary(arena, EXPR_LSHIFTRT, source->width, source,
                             expr_const(arena, source->width, shift))
               : source;
}

static bool join_stores(struct editor *editor, struct insn *insn) {
  const struct graph *graph = editor->graph;
  const struct place first = stored_place(insn);
  const struct place last = stored_place(next_writer(insn));
  int64_t distance = 0;
  if (!place_may_change_shape(last) || (insn->traits | last.insn->traits) & TRAIT_FRAME_CODE ||
      first.memory->width + last.memory->width > graph->word_width ||
      !place_distance(first, last, &distance) ||
      (distance != place_size(first) && -distance != place_size(last)) ||
      !trace_follows(insn->effects->value) || !trace_follows(last.insn->effects->value) ||
      !store_may_wait(first, last.insn))
    return false;
  const struct place lower = distance > 0 ? first : last;
  const unsigned size = place_size(first) + place_size(last);
  const struct expr *memory = expr_reshaped(
      graph->arena, lower.memory,
      expr_plus(graph->arena, last.memory->operand[0], distance > 0 ? -(uint64_t)distance : 0), 0,
      8 * size);
  for (unsigned is_reversed = 0; is_reversed < 2; is_reversed++) {
    struct tracer tracer = {editor, NULL, last.insn, 0, NO_REGISTER};
    const struct origins low = stored_bytes(&tracer, lower, 0, size, is_reversed);
    const struct origins high =
        stored_bytes(&tracer, distance > 0 ? last : first, place_size(lower), size, is_reversed);
    const struct origins bytes = origins_meet(&low, &high);
    const struct expr *value = value_of(&tracer, &bytes, 8 * size);
    if (value)
      return commit(editor, first, last, memory, value, is_reversed);
  }
  return false;
}

/* Of a short vector, or of a swap of more bytes than are stored. */
static bool is_roundabout(const struct graph *graph, const struct insn *store) {
  const struct expr *value = store->effects->value;
  if (value->code != EXPR_REG)
    return false;
  const struct insn *writer = insn_writer_before(store, value->reg);
  if (writer && writer->read_count == 1 && !(writer->operators & OPERATOR(BSWAP)))
    writer = writer->sources[0];
  return graph->registers[value->reg].kind == REGISTER_OTHER ||
         (writer && writer->operators & OPERATOR(BSWAP));
}

static bool store_directly(struct editor *editor, struct place store) {
  for (unsigned is_reversed = 0; is_reversed < 2; is_reversed++) {
    struct tracer tracer = {editor, NULL, store.insn, 0, NO_REGISTER};
    const struct origins bytes = stored_bytes(&tracer, store, 0, place_size(store), is_reversed);
    const struct expr *value = value_of(&tracer, &bytes, store.memory->width);
    if (value)
      return commit(editor, store, store, store.memory, value, is_reversed);
  }
  return false;
}

static bool select_stores(struct editor *editor, struct insn *insn) {
  const struct place store = stored_place(insn);
  return place_may_change_shape(store) &&
         ((is_roundabout(editor->graph, insn) && store_directly(editor, store)) ||
          join_stores(editor, insn));
}

const struct peephole memory_stores = {
    .rewrites = {"memory.joined-stores", "memory.stored-bytes"},
    .operators = OPERATOR(REG) | OPERATOR(CONST) | OPERATOR(BSWAP) | OPERATOR(TRUNCATE),
    .apply = select_stores,
};
