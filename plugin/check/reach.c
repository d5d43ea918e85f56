/* A pseudo lives in few blocks, so its life is traced afresh for each edit. The hard registers are
 * solved together, once, and their lives then only grow, to cover each edit whether or not it is
 * applied. */
#include "check/reach.h"

#include "support/bits.h"
#include "support/stack.h"

struct reader {
  const struct block *block;
  struct reader *next;
};

struct pseudo {
  struct reader *readers; /* Every block that reads it, or ever did. */
  unsigned round;         /* The edit for which `life` holds. */
  unsigned life;          /* Where its bitmap of blocks starts, counting from 1; or 0. */
};

struct hard_use {
  uint64_t live;   /* At the entry. */
  uint64_t killed; /* Written by every form of the block. */
  unsigned search; /* The last that came by. */
};

struct reach {
  const struct graph *graph;
  struct arena *arena;
  const struct edit *edit;
  long *steps_left;
  unsigned round, search;
  STACK(struct pseudo) pseudos;
  STACK(uint64_t) bitmaps;
  struct hard_use *hard;
  STACK(const struct block *) work;
};

static void note_insn(struct reach *reach, const struct block *block, const struct insn *insn,
                      uint64_t *written) {
  for (unsigned i = 0; i < insn->read_count; i++) {
    const reg_id reg = insn->reads[i];
    struct reader **first = &reach->pseudos.items[reg].readers;
    if (register_is_hard(reg)) {
      reach->hard[block->index].live |= single_bit(reg) & ~*written;
    } else if ((!*first || (*first)->block != block) && (!reach->edit || insn->block != block)) {
      struct reader *reader = ARENA_NEW(reach->arena, struct reader, 1);
      *reader = (struct reader){block, *first};
      *first = reader;
    }
  }
  *written |= insn->call_clobbers;
  for (unsigned i = 0; i < insn->write_count; i++)
    if (register_is_hard(insn->writes[i]))
      *written |= single_bit(insn->writes[i]);
}

/* Carries the lives of hard registers back from the blocks on the work list. */
static void spread_hard_lives(struct reach *reach) {
  while (reach->work.count) {
    const struct block *block = reach->work.items[--reach->work.count];
    for (unsigned i = 0; i < block->predecessor_count; i++) {
      const struct block *from = block->predecessors[i]->from;
      struct hard_use *use = &reach->hard[from->index];
      const uint64_t gained = reach->hard[block->index].live & ~use->killed & ~use->live;
      use->live |= gained;
      if (gained)
        STACK_PUSH(reach->arena, reach->work) = from;
    }
  }
}

static void cover_registers(struct reach *reach) {
  while (reach->pseudos.count < reach->graph->register_count)
    STACK_PUSH(reach->arena, reach->pseudos) = (struct pseudo){NULL, 0, 0};
}

struct reach *reach_create(const struct graph *graph, struct arena *arena, long *steps_left) {
  struct reach *reach = ARENA_NEW(arena, struct reach, 1);
  reach->steps_left = steps_left;
  reach->graph = graph;
  reach->arena = arena;
  reach->hard = ARENA_NEW(arena, struct hard_use, graph->block_count);
  cover_registers(reach);
  for (unsigned i = 0; i < graph->block_count; i++) {
    const struct block *block = graph->blocks[i];
    for (const struct insn *insn = block->first; insn; insn = insn->next)
      note_insn(reach, block, insn, &reach->hard[i].killed);
    STACK_PUSH(arena, reach->work) = block;
  }
  spread_hard_lives(reach);
  return reach;
}

static uint64_t hard_registers_in(const struct expr *expr) {
  uint64_t found =
      expr->code == EXPR_REG && register_is_hard(expr->reg) ? single_bit(expr->reg) : 0;
  for (unsigned i = 0; i < expr->operand_count; i++)
    found |= hard_registers_in(expr->operand[i]);
  return found;
}

void reach_see_edit(struct reach *reach, const struct edit *edit) {
  reach->edit = edit;
  reach->round++;
  reach->bitmaps.count = 0;
  cover_registers(reach);
  for (unsigned i = 0; i < edit->revision_count; i++) {
    const struct revision *revision = &edit->revisions[i];
    const struct block *block = revision->block;
    struct hard_use *use = &reach->hard[block->index];
    uint64_t written = 0;
    for (unsigned j = 0; j < revision->count; j++)
      note_insn(reach, block, revision->insns[j], &written);
    use->killed &= written;
    for (unsigned j = 0; j < block->successor_count; j++)
      use->live |= reach->hard[block->successors[j]->to->index].live & ~use->killed;
    STACK_PUSH(reach->arena, reach->work) = block;
  }
  for (unsigned i = 0; i < edit->invariant_count; i++) {
    const struct invariant *invariant = &edit->invariants[i];
    reach->hard[invariant->block->index].live |= hard_registers_in(invariant->after);
    STACK_PUSH(reach->arena, reach->work) = invariant->block;
  }
  spread_hard_lives(reach);
}

enum first_use { USE_NONE, USE_READ, USE_WRITE };

static enum first_use use_by(const struct insn *insn, reg_id reg) {
  return insn_reads(insn, reg) ? USE_READ : insn_writes(insn, reg) ? USE_WRITE : USE_NONE;
}

static enum first_use first_use(const struct reach *reach, const struct block *block, reg_id reg) {
  const struct revision *revision = edit_revision(reach->edit, block);
  enum first_use use = USE_NONE;
  if (revision)
    for (unsigned i = 0; i < revision->count && use == USE_NONE; i++)
      use = use_by(revision->insns[i], reg);
  else
    for (const struct insn *insn = block->first; insn && use == USE_NONE; insn = insn->next)
      use = use_by(insn, reg);
  return use;
}

static bool lives_in(const struct reach *reach, const struct pseudo *pseudo,
                     const struct block *block) {
  return pseudo->life &&
         (reach->bitmaps.items[pseudo->life - 1 + block->index / 64] & single_bit(block->index));
}

static void mark_live(struct reach *reach, struct pseudo *pseudo, const struct block *block) {
  if (!pseudo->life) {
    pseudo->life = reach->bitmaps.count + 1;
    for (unsigned i = 0; i < reach->graph->block_count; i += 64)
      STACK_PUSH(reach->arena, reach->bitmaps) = 0;
  }
  reach->bitmaps.items[pseudo->life - 1 + block->index / 64] |= single_bit(block->index);
  STACK_PUSH(reach->arena, reach->work) = block;
}

static bool take_step(struct reach *reach) {
  if (--*reach->steps_left < 0)
    reach->work.count = 0;
  return *reach->steps_left >= 0;
}

static void trace_life(struct reach *reach, struct pseudo *pseudo, reg_id reg) {
  pseudo->round = reach->round;
  pseudo->life = 0;
  for (const struct reader *reader = pseudo->readers; reader && take_step(reach);
       reader = reader->next)
    if (first_use(reach, reader->block, reg) == USE_READ)
      mark_live(reach, pseudo, reader->block);
  for (unsigned i = 0; i < reach->edit->invariant_count; i++)
    if (expr_reads(reach->edit->invariants[i].after, reg))
      mark_live(reach, pseudo, reach->edit->invariants[i].block);
  while (reach->work.count && take_step(reach)) {
    const struct block *block = reach->work.items[--reach->work.count];
    for (unsigned i = 0; i < block->predecessor_count; i++) {
      const struct block *from = block->predecessors[i]->from;
      if (!lives_in(reach, pseudo, from) && first_use(reach, from, reg) != USE_WRITE)
        mark_live(reach, pseudo, from);
    }
  }
}

bool reach_may_read(struct reach *reach, const struct block *block, reg_id reg) {
  if (register_is_hard(reg))
    return reach->hard[block->index].live & single_bit(reg);
  struct pseudo *pseudo = &reach->pseudos.items[reg];
  if (pseudo->round != reach->round)
    trace_life(reach, pseudo, reg);
  return *reach->steps_left < 0 || lives_in(reach, pseudo, block);
}

static bool invariant_reads(const struct edit *edit, const struct block *block, reg_id reg) {
  for (unsigned i = 0; i < edit->invariant_count; i++)
    if (edit->invariants[i].block == block && expr_reads(edit->invariants[i].after, reg))
      return true;
  return false;
}

static void search_on(struct reach *reach, const struct block *block, reg_id reg) {
  struct hard_use *use = &reach->hard[block->index];
  if (use->search != reach->search && (use->live & single_bit(reg)))
    STACK_PUSH(reach->arena, reach->work) = block;
  use->search = reach->search;
}

bool reach_does_read(struct reach *reach, const struct block *block, reg_id reg) {
  if (!register_is_hard(reg))
    return reach_may_read(reach, block, reg);
  reach->search++;
  search_on(reach, block, reg);
  while (reach->work.count) {
    block = reach->work.items[--reach->work.count];
    const enum first_use use = first_use(reach, block, reg);
    if (!take_step(reach) || use == USE_READ || invariant_reads(reach->edit, block, reg)) {
      reach->work.count = 0;
      return true;
    }
    for (unsigned i = 0; i < block->successor_count && use == USE_NONE; i++)
      search_on(reach, block->successors[i]->to, reg);
  }
  return false;
}
