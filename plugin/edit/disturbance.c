/* An edit marks the bits that its own insns may have changed. An insn that reads a disturbed bit
 * then disturbs the bits of its result that were ever undemanded. Hard registers are followed from
 * point to point; a pseudo is disturbed everywhere or nowhere. */
#include "edit/disturbance.h"

#include "analysis/facts.h"
#include "support/arena.h"
#include "support/bits.h"

/* Bits of a register that differ, from some point on. */
struct mark {
  reg_id reg;
  uint64_t bits;
  struct mark *next;
};

struct trace {
  bool overlays;       /* It writes where nothing did, so what was disturbed before it still is. */
  struct mark *behind; /* For its own results, and for insns removed just behind it. */
};

struct hard_state {
  uint64_t bits[HARD_REGISTER_LIMIT];
};

struct disturbances {
  struct graph *graph;
  struct mark **at_start; /* By block. */
  struct trace *traces;   /* By insn. */
  unsigned trace_count;

  struct hard_state *entries, now;
  uint64_t *pseudos;
  bool changed;
};

struct disturbances *disturbances_create(struct graph *graph) {
  struct disturbances *disturbances = ARENA_NEW(graph->arena, struct disturbances, 1);
  disturbances->graph = graph;
  disturbances->at_start = ARENA_NEW(graph->arena, struct mark *, graph->block_count);
  return disturbances;
}

static void add_mark(struct disturbances *all, struct mark **list, reg_id reg, uint64_t bits) {
  struct mark *mark = ARENA_NEW(all->graph->arena, struct mark, 1);
  *mark = (struct mark){reg, bits, *list};
  *list = mark;
}

static struct mark **marks_behind(struct disturbances *all, const struct block *block,
                                  const struct insn *insn) {
  return insn ? &all->traces[insn->id].behind : &all->at_start[block->index];
}

/* The bits of `reg` that the insn is seen at a glance to leave as they were. */
static uint64_t bits_left_in_place(const struct insn *insn, reg_id reg) {
  const struct effect *set = insn_set_of(insn, reg);
  if (!set)
    return 0;
  const struct expr *value = set->value;
  uint64_t mask = UINT64_MAX;
  if (value->code == EXPR_AND && value->operand[1]->code == EXPR_CONST)
    mask = value->operand[1]->value;
  if (mask != UINT64_MAX || value->code == EXPR_ZERO_EXTEND || value->code == EXPR_SIGN_EXTEND)
    value = value->operand[0];
  return value->code == EXPR_REG && value->reg == reg ? mask & low_mask(value->width) : 0;
}

static const struct insn *last_added_writer(const struct gap *gap, reg_id reg) {
  for (unsigned i = gap->added_count; i--;)
    if (insn_writes(gap->added[i], reg))
      return gap->added[i];
  return NULL;
}

/* The marks move to the start of the gap, which errs on the safe side. Only the last insn to go
 * can hand its own to an added one, since no binding lies between those two. */
static void record_removal(struct disturbances *all, const struct gap *gap,
                           const struct insn *insn) {
  struct mark **ahead = marks_behind(all, insn->block, gap->preceding);
  const struct trace *trace = &all->traces[insn->id];
  const bool is_last = insn->next == gap->following;
  for (unsigned i = 0; i < insn->write_count; i++) {
    const reg_id reg = insn->writes[i];
    const struct insn *heir = is_last ? last_added_writer(gap, reg) : NULL;
    if (heir) {
      all->traces[heir->id].overlays = trace->overlays;
      add_mark(all, &all->traces[heir->id].behind, reg, ~demand_throughout(insn, reg));
    } else {
      add_mark(all, ahead, reg, ~bits_left_in_place(insn, reg));
    }
  }
  for (const struct mark *mark = trace->behind; mark; mark = mark->next) {
    const struct insn *heir = is_last ? last_added_writer(gap, mark->reg) : NULL;
    add_mark(all, heir ? &all->traces[heir->id].behind : ahead, mark->reg, mark->bits);
  }
}

static void record_gap(struct disturbances *all, const struct block *block, const struct gap *gap,
                       bool keeps_demanded_bits) {
  for (unsigned a = 0; a < gap->added_count; a++) {
    const struct insn *insn = gap->added[a];
    all->traces[insn->id].overlays = true;
    for (unsigned i = 0; i < insn->write_count; i++) {
      const reg_id reg = insn->writes[i];
      const uint64_t demand =
          gap->following ? demand_before(gap->following, reg) : demand_at_exit(block, reg);
      add_mark(all, &all->traces[insn->id].behind, reg, keeps_demanded_bits ? ~demand : UINT64_MAX);
    }
  }
  for (const struct insn *insn = gap->removed; insn != gap->following; insn = insn->next)
    record_removal(all, gap, insn);
}

static bool reads_any(const struct insn *insn, const struct mark *marks) {
  while (marks && !insn_reads(insn, marks->reg))
    marks = marks->next;
  return marks != NULL;
}

static void suspect_results(struct disturbances *all, struct mark **list, const struct insn *insn) {
  for (unsigned i = 0; i < insn->write_count; i++)
    add_mark(all, list, insn->writes[i], UINT64_MAX);
}

/* Between two changes, an insn that stays may compute another value, which the later change makes
 * up for. */
static void follow_suspects(struct disturbances *all, struct mark **suspects,
                            const struct insn *first, const struct insn *end) {
  for (const struct insn *insn = first; insn != end; insn = insn->next) {
    if (!insn->opaque && reads_any(insn, *suspects)) {
      suspect_results(all, &all->traces[insn->id].behind, insn);
      suspect_results(all, suspects, insn);
    }
  }
}

static void suspect_reads(struct disturbances *all, struct mark **list, const struct expr *expr) {
  if (expr->code == EXPR_REG)
    add_mark(all, list, expr->reg, UINT64_MAX);
  for (unsigned i = 0; i < expr->operand_count; i++)
    suspect_reads(all, list, expr->operand[i]);
}

static void record_revision(struct disturbances *all, const struct edit *edit,
                            const struct revision *revision) {
  const bool is_local = edit->revision_count == 1 && !edit->invariant_count;
  struct mark *suspects = NULL;
  struct gap next = {0};
  for (bool more = revision_next_gap(revision, &next); more;) {
    const struct gap gap = next;
    more = revision_next_gap(revision, &next);
    const bool settled = edit->keeps_values || (is_local && !more);
    record_gap(all, revision->block, &gap, settled);
    if (settled)
      continue;
    for (const struct insn *insn = gap.removed; insn != gap.following; insn = insn->next)
      suspect_results(all, &suspects, insn);
    for (unsigned i = 0; i < gap.added_count; i++)
      suspect_results(all, &suspects, gap.added[i]);
    follow_suspects(all, &suspects, gap.following, more ? next.removed : NULL);
  }
}

void disturbances_record(struct disturbances *all, const struct edit *edit) {
  while (all->trace_count < all->graph->insn_count)
    ARENA_APPEND(all->graph->arena, all->traces, all->trace_count) = (struct trace){0};
  for (unsigned i = 0; i < edit->invariant_count && !edit->keeps_values; i++) {
    struct mark *suspects = NULL;
    suspect_reads(all, &suspects, edit->invariants[i].after);
    follow_suspects(all, &suspects, edit->invariants[i].block->first, NULL);
  }
  for (unsigned i = 0; i < edit->revision_count; i++)
    record_revision(all, edit, &edit->revisions[i]);
}

uint64_t disturbed_bits(const struct disturbances *all, reg_id reg) {
  return register_is_hard(reg) ? all->now.bits[reg] : all->pseudos[reg];
}

static void disturb(struct disturbances *all, reg_id reg, uint64_t bits) {
  if (register_is_hard(reg)) {
    all->now.bits[reg] |= bits;
  } else {
    all->changed |= (bits & ~all->pseudos[reg]) != 0;
    all->pseudos[reg] |= bits;
  }
}

static void pass_marks(struct disturbances *all, const struct mark *marks) {
  for (; marks; marks = marks->next)
    disturb(all, marks->reg, marks->bits);
}

static bool reads_disturbed(const struct disturbances *all, const struct expr *expr) {
  for (unsigned i = 0; i < expr->operand_count; i++)
    if (reads_disturbed(all, expr->operand[i]))
      return true;
  return expr->code == EXPR_REG && disturbed_bits(all, expr->reg) & low_mask(expr->width);
}

void disturbances_enter(struct disturbances *all, const struct block *block) {
  all->now = all->entries[block->index];
  pass_marks(all, all->at_start[block->index]);
}

void disturbances_step(struct disturbances *all, const struct insn *insn) {
  const struct trace *trace = &all->traces[insn->id];
  bool tainted = false;
  for (unsigned i = 0; i < insn->effect_count; i++)
    tainted |= insn->effects[i].kind == EFFECT_SET && reads_disturbed(all, insn->effects[i].value);
  for (uint64_t rest = insn->call_clobbers; rest; rest &= rest - 1)
    all->now.bits[trailing_zeros(rest)] = 0;
  for (unsigned i = 0; i < insn->write_count; i++) {
    const reg_id reg = insn->writes[i];
    if (register_is_hard(reg) && !trace->overlays)
      all->now.bits[reg] = 0;
    if (tainted)
      disturb(all, reg, ~demand_throughout(insn, reg));
  }
  pass_marks(all, trace->behind);
}

static void flow_along(struct disturbances *all, const struct flow_edge *edge) {
  uint64_t *bits = all->entries[edge->to->index].bits;
  uint64_t news = 0;
  for (reg_id reg = 0; reg < HARD_REGISTER_LIMIT; reg++) {
    news |= all->now.bits[reg] & ~bits[reg];
    bits[reg] |= all->now.bits[reg];
  }
  all->changed |= news && edge->to->index <= edge->from->index;
}

void disturbances_solve(struct disturbances *all) {
  const struct graph *graph = all->graph;
  all->entries = ARENA_NEW(graph->arena, struct hard_state, graph->block_count);
  all->pseudos = ARENA_NEW(graph->arena, uint64_t, graph->register_count);
  do {
    all->changed = false;
    for (unsigned b = 0; b < graph->block_count; b++) {
      const struct block *block = graph->blocks[b];
      disturbances_enter(all, block);
      for (const struct insn *insn = block->first; insn; insn = insn->next)
        disturbances_step(all, insn);
      for (unsigned i = 0; i < block->successor_count; i++)
        flow_along(all, block->successors[i]);
    }
  } while (all->changed);
}
