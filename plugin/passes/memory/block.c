/* Copies, clears or combines adjacent pieces at once: through a register, or in storage.
 *
 *   before:  l   t,0(p)              after:  mvc 8(6,p),0(p)
 *            st  t,8(p)
 *            lh  t,4(p)
 *            sth t,12(p)
 *
 * Safe when every load and store can wait for the last store. A block goes byte by byte, so its
 * source must also be seen to lie apart from its target. */
#include "passes/memory/access.h"
#include "support/bits.h"

enum { BLOCK_LIMIT = 16, CHUNK = 8 };

struct piece {
  enum expr_code code; /* EXPR_MEM copies, EXPR_CONST clears, and EXPR_OTHER is no piece. */
  struct place from, to;
  struct place old; /* The target, where logic reads it. */
  int64_t offset;   /* From the first piece. */
};

static struct place source_of(struct insn *reader, const struct expr *value, unsigned width) {
  const struct place source = value->code == EXPR_MEM ? (struct place){reader, value}
                                                      : loaded_place(private_writer(reader, value));
  return source.memory && source.memory->width == width ? source : (struct place){NULL, NULL};
}

static struct piece logic_piece(struct place store, struct insn *insn, const struct expr *value) {
  for (unsigned i = 0; i < 2 && value->code >= EXPR_AND && value->code <= EXPR_XOR; i++) {
    const struct piece piece = {value->code,
                                source_of(insn, value->operand[!i], store.memory->width), store,
                                source_of(insn, value->operand[i], store.memory->width), 0};
    int64_t distance = 0;
    if (piece.from.memory && piece.old.memory && place_distance(piece.old, store, &distance) &&
        !distance)
      return piece;
  }
  return (struct piece){.code = EXPR_OTHER};
}

static struct piece piece_of(struct insn *insn) {
  const struct effect *effect = insn && insn->effect_count ? insn->effects : NULL;
  if (!effect || effect->kind != EFFECT_STORE ||
      (insn->effect_count > 1 && effect[1].kind != EFFECT_CLOBBER))
    return (struct piece){.code = EXPR_OTHER};
  const struct place store = {insn, effect->target};
  const struct expr *value = effect->value;
  const struct place source = source_of(insn, value, store.memory->width);
  if (source.memory)
    return (struct piece){EXPR_MEM, source, store, {NULL, NULL}, 0};
  if (value->code == EXPR_CONST && !value->value)
    return (struct piece){.code = EXPR_CONST, .to = store};
  struct insn *writer = private_writer(insn, value);
  const struct effect *set = writer ? insn_single_set(writer) : NULL;
  return set ? logic_piece(store, writer, set->value) : logic_piece(store, insn, value);
}

/* The pieces so far, which cover `size` bytes from `lowest` on. */
struct run {
  struct piece pieces[BLOCK_LIMIT];
  unsigned count, size;
  const struct piece *lowest;
};

static bool extend_run(struct run *run) {
  const struct piece *first = run->pieces;
  struct piece next = piece_of(next_writer(run->pieces[run->count - 1].to.insn));
  int64_t distance = 0;
  if (next.code != first->code || run->size + place_size(next.to) > BLOCK_LIMIT ||
      !place_distance(first->to, next.to, &next.offset) ||
      (next.offset != run->lowest->offset + run->size &&
       next.offset + place_size(next.to) != run->lowest->offset) ||
      (next.from.memory &&
       (!place_distance(first->from, next.from, &distance) || distance != next.offset)))
    return false;
  run->pieces[run->count] = next;
  run->lowest = next.offset < run->lowest->offset ? &run->pieces[run->count] : run->lowest;
  run->size += place_size(next.to);
  run->count++;
  return true;
}

static bool may_wait(const struct run *run) {
  const struct insn *last = run->pieces[run->count - 1].to.insn;
  for (const struct piece *piece = run->pieces; piece < run->pieces + run->count; piece++)
    if ((piece->from.memory && !place_is_undisturbed(piece->from, piece->from.insn, last)) ||
        (piece->old.memory && !place_is_undisturbed(piece->old, piece->old.insn, piece->to.insn)) ||
        (piece->to.insn != last && !store_may_wait(piece->to, last)))
      return false;
  return true;
}

static bool commit(struct editor *editor, const struct run *run, struct insn *load,
                   struct insn *store) {
  struct insn *last = run->pieces[run->count - 1].to.insn;
  struct edit edit = edit_begin(editor->graph);
  edit.keeps_values = true;
  if (load)
    edit_insert_before(&edit, last, load);
  edit_replace(&edit, last, store);
  for (unsigned i = 0; i + 1 < run->count; i++)
    edit_remove(&edit, run->pieces[i].to.insn);
  return editor_commit(editor, &edit, "memory.block");
}

static bool do_at_once(struct editor *editor, const struct run *run) {
  struct arena *arena = editor->graph->arena;
  const struct piece *last = &run->pieces[run->count - 1];
  const uint64_t back = (uint64_t)(run->lowest->offset - last->offset);
  const struct expr *to = expr_plus(arena, last->to.memory->operand[0], back);
  const unsigned width = 8 * run->size;
  if (last->code == EXPR_MEM && population(width) == 1 && width <= editor->graph->word_width &&
      has_same_inputs(last->from.memory, last->from.insn, last->to.insn)) {
    const struct expr *holder =
        expr_reg(arena, width, editor_scratch(editor, last->to.insn, last->to.insn, width, 0));
    const struct expr *from = expr_plus(arena, last->from.memory->operand[0], back);
    struct insn *load = editor_select_set(
        editor, holder, expr_reshaped(arena, run->lowest->from.memory, from, 0, width));
    const struct effect store = {
        EFFECT_STORE, expr_reshaped(arena, run->lowest->to.memory, to, 0, width), holder, false};
    return load && commit(editor, run, load, editor_select(editor, &store, 1));
  }
  int64_t distance = 0;
  if (last->from.memory && (!place_distance(last->to, last->from, &distance) ||
                            (distance < run->size && -distance < run->size)))
    return false;
  struct effect stores[BLOCK_LIMIT / CHUNK];
  unsigned count = 0;
  for (unsigned done = 0; done < run->size; done += CHUNK) {
    const unsigned bits = 8 * (run->size - done < CHUNK ? run->size - done : CHUNK);
    const struct expr *target = expr_reshaped(arena, run->lowest->to.memory, to, done, bits);
    const struct expr *value =
        last->from.memory ? expr_reshaped(arena, run->lowest->from.memory,
                                          expr_plus(arena, to, (uint64_t)distance), done, bits)
                          : expr_const(arena, bits, 0);
    stores[count++] = (struct effect){
        EFFECT_STORE, target,
        last->old.memory ? expr_binary(arena, last->code, bits, target, value) : value, false};
  }
  return commit(editor, run, NULL, editor_select(editor, stores, count));
}

static bool join_pieces(struct editor *editor, struct insn *insn) {
  if (editor->graph->stage != STAGE_EARLY)
    return false;
  struct run run;
  run.pieces[0] = piece_of(insn);
  for (unsigned most = BLOCK_LIMIT; run.pieces->code != EXPR_OTHER && most > 1;
       most = run.count - 1) {
    run.count = 1;
    run.size = place_size(run.pieces->to);
    run.lowest = run.pieces;
    while (run.count < most && extend_run(&run))
      continue;
    if (run.count > 1 && may_wait(&run) && do_at_once(editor, &run))
      return true;
  }
  return false;
}

const struct peephole memory_block = {
    .rewrites = {"memory.block"},
    .operators = OPERATOR(REG) | OPERATOR(MEM) | OPERATOR(CONST) | OPERATOR(AND) | OPERATOR(IOR) |
                 OPERATOR(XOR),
    .apply = join_pieces,
};
