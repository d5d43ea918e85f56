/* Walks back from a use, and at each definition and block boundary chooses between extending
 * right there and asking the same of what comes before:
 *
 *   before:  lwz   r4,0(r3)            after:  lwa   r4,0(r3)
 *     loop:  extsw r9,r4                 loop:  ...r4 serves for r9
 *
 * A point that the walk meets again is taken as done, which is the induction round a loop. Only
 * undemanded bits change. Each such change may void facts, so a plan that overwrites bits of which
 * something was known must not also lean on facts about bits above the narrow width. */
#include "edit/widen.h"

#include "edit/wide-forms.h"
#include "support/bits.h"

#include <math.h>

/* Where much is to be gained, a large web is walked again, in the one way that takes linear time:
 * right back to its definitions. Before allocation, so wide a change only upsets the allocator. */
enum { USUAL_STEPS = 96, MAX_STEPS = 384, VISITS_PER_STEP = 4 };
static const double HOT_FREQUENCY = 4;

/* Frequencies are guesses, so a new insn must be clearly colder than the one that it saves. */
static const double INSERTION_MARGIN = 1.3;

enum step_kind { STEP_INVARIANT, STEP_AT_START, STEP_AT_END, STEP_REPLACE, STEP_BEHIND };

struct step {
  enum step_kind kind;
  struct block *block;
  struct insn *insn, *added; /* An extension is selected only once the plan is carried out. */
  reg_id reg;
  bool is_signed;
  bool is_partial;   /* It serves just one way out of the block. */
  struct insn *load; /* It goes in front of a replacement. */
};

/* What is undone when a choice fails. */
struct progress {
  unsigned step_count;
  double cost;
  bool leans_on_facts, voids_facts;
};

struct plan {
  struct editor *editor;
  struct insn *use; /* The caller's to change. */
  unsigned from, to;
  unsigned budget, step_limit;
  bool ran_out;
  struct progress now;
  struct step sample; /* The last extension that was priced. Most of a walk wants the same one. */
  struct step steps[MAX_STEPS];
};

/* A register at some point, and the sign with which it is wanted. */
struct want {
  reg_id reg;
  bool is_signed;
  struct register_fact fact;
  uint64_t demand;
};

static bool is_met(struct plan *plan, struct want want) {
  if (!fact_is_extended(register_fact_read(want.fact, plan->to), plan->from, want.is_signed) ||
      plan->now.voids_facts)
    return false;
  plan->now.leans_on_facts = true;
  return true;
}

/* Whether extending in place leaves the demanded bits as they are. */
static bool may_change(struct plan *plan, struct want want) {
  const struct graph *graph = plan->editor->graph;
  const unsigned demanded = bit_length(want.demand);
  if (!plan->budget || graph->registers[want.reg].kind != REGISTER_GENERAL ||
      (graph->stage == STAGE_EARLY && register_is_hard(want.reg)) || demanded > plan->to)
    return false;
  plan->budget--;
  if (demanded > plan->from) {
    if (!fact_is_extended(register_fact_read(want.fact, demanded), plan->from, want.is_signed))
      return false;
    plan->now.leans_on_facts = true;
  }
  return !(plan->now.leans_on_facts && plan->now.voids_facts);
}

/* Whether an extension changes bits, or leaves some undefined, that facts speak of. */
static bool overwrites_knowledge(const struct plan *plan, struct want want) {
  unsigned kept = plan->to;
  while (kept > plan->from &&
         !fact_is_extended(register_fact_read(want.fact, kept), plan->from, want.is_signed))
    kept /= 2;
  const struct register_fact rest = register_fact_written(register_fact_read(want.fact, kept));
  return !register_fact_equal(want.fact, rest);
}

static bool take(struct plan *plan, struct step step, double cost, double limit) {
  plan->ran_out |= plan->now.step_count == plan->step_limit;
  if (plan->now.step_count == plan->step_limit || plan->now.cost + cost >= limit)
    return false;
  plan->steps[plan->now.step_count++] = step;
  plan->now.cost += cost;
  return true;
}

static bool take_change(struct plan *plan, struct want want, struct step step, double cost,
                        double limit) {
  struct host *host = plan->editor->host;
  plan->now.voids_facts |= overwrites_knowledge(plan, want);
  return !(plan->now.leans_on_facts && plan->now.voids_facts) &&
         (plan->editor->graph->registers[want.reg].width >= plan->to ||
          host->can_widen(host, want.reg)) &&
         take(plan, step, cost, limit);
}

enum visit { FIRST_VISIT, ALREADY_MET, CONFLICT };

static enum visit revisit(const struct plan *plan, struct want want, enum step_kind first,
                          enum step_kind last, const struct block *block, const struct insn *insn) {
  for (unsigned i = 0; i < plan->now.step_count; i++) {
    const struct step *step = &plan->steps[i];
    if (step->kind < first || step->kind > last || step->block != block || step->insn != insn)
      continue;
    if (step->reg == want.reg && !step->is_partial)
      return step->is_signed == want.is_signed || is_nonnegative(want.fact, plan->from)
                 ? ALREADY_MET
                 : CONFLICT;
    if (step->kind == STEP_REPLACE)
      return CONFLICT;
  }
  return FIRST_VISIT;
}

/* An extension of its own, as the way out if going further back costs more. */
struct fallback {
  struct step step;
  double cost;
  struct progress start;
};

static struct insn *select_extension(const struct plan *plan, const struct step *step) {
  struct arena *arena = plan->editor->graph->arena;
  return editor_select_set(
      plan->editor, expr_reg(arena, plan->to, step->reg),
      expr_extend(arena, step->is_signed, plan->to, expr_reg(arena, plan->from, step->reg)));
}

static struct fallback prepare_fallback(struct plan *plan, struct want want, enum step_kind kind,
                                        struct block *block, struct insn *insn, bool possible) {
  struct editor *editor = plan->editor;
  struct fallback fallback = {
      {.kind = kind, .block = block, .insn = insn, .reg = want.reg, .is_signed = want.is_signed},
      HUGE_VAL,
      plan->now};
  if (!possible || (plan->step_limit == MAX_STEPS && kind != STEP_BEHIND) || !block->index ||
      !editor_may_write(editor, block, want.reg))
    return fallback;
  struct step *sample = &plan->sample;
  if (sample->reg != want.reg || sample->is_signed != want.is_signed) {
    *sample = fallback.step;
    sample->added = select_extension(plan, sample);
  }
  if (sample->added && sample->added->write_count == 1)
    fallback.cost =
        INSERTION_MARGIN * block->frequency * editor_weight(editor, block, sample->added);
  return fallback;
}

static double limit_under(const struct fallback *fallback, double limit) {
  return fmin(limit, fallback->start.cost + fallback->cost);
}

static bool fall_back(struct plan *plan, struct want want, const struct fallback *fallback,
                      double limit) {
  plan->now = fallback->start;
  return take_change(plan, want, fallback->step, fallback->cost, limit);
}

static bool extend_before(struct plan *plan, struct block *block, struct insn *last, reg_id reg,
                          bool is_signed, double limit);

static bool try_form(struct plan *plan, struct want want, struct insn *insn,
                     const struct wide_form *form, double limit);

/* For an edge on which the narrow value has been found not to be negative. */
static bool extend_where_nonnegative(struct plan *plan, const struct block *block, reg_id reg,
                                     double limit) {
  struct insn *insn = block->last ? insn_writer_before(block->last, reg) : NULL;
  const struct effect *set = insn ? insn_single_set(insn) : NULL;
  if (!set || insn == plan->use || insn->never_overflows || insn_writes(block->last, reg))
    return false;
  const struct want want = {reg, true, fact_after(insn, reg), demand_after(insn, reg)};
  const struct extension goal = {plan->from, plan->to, true};
  struct wide_form form;
  return bit_length(want.demand) <= plan->from &&
         nonnegative_form(plan->editor->graph->arena, set->value, goal, &form) &&
         revisit(plan, want, STEP_REPLACE, STEP_BEHIND, block, insn) == FIRST_VISIT &&
         may_change(plan, want) && try_form(plan, want, insn, &form, limit);
}

static bool extend_on_edge(struct plan *plan, const struct flow_edge *edge, reg_id reg,
                           bool is_signed, double limit) {
  struct block *block = edge->from;
  struct want want = {reg, is_signed, fact_on_edge(edge, reg), demand_at_exit(block, reg)};
  if (edge->kind == EDGE_IRREGULAR)
    return false;
  if (is_met(plan, want))
    return true;
  const bool shows_sign = is_nonnegative(want.fact, plan->from);
  want.fact = fact_at_exit(block, reg);
  const enum visit visit = revisit(plan, want, STEP_AT_END, STEP_AT_END, block, NULL);
  if (visit != FIRST_VISIT || !may_change(plan, want))
    return visit == ALREADY_MET;
  const struct insn *last = block->last;
  const bool possible = !last || !last->ends_block ||
                        !(insn_writes(last, reg) || demand_by(last, reg) & ~low_mask(plan->from));
  const struct fallback fallback = prepare_fallback(plan, want, STEP_AT_END, block, NULL, possible);
  const double inner_limit = limit_under(&fallback, limit);
  if (extend_before(plan, block, block->last, reg, is_signed, inner_limit))
    return true;
  plan->now = fallback.start;
  return (shows_sign && extend_where_nonnegative(plan, block, reg, inner_limit)) ||
         fall_back(plan, want, &fallback, limit);
}

static bool extend_at_entry(struct plan *plan, struct block *block, reg_id reg, bool is_signed,
                            double limit) {
  const struct want want = {reg, is_signed, fact_at_entry(block, reg), demand_at_entry(block, reg)};
  if (is_met(plan, want))
    return true;
  const enum visit visit = revisit(plan, want, STEP_INVARIANT, STEP_AT_START, block, NULL);
  if (visit != FIRST_VISIT || !block->predecessor_count || !may_change(plan, want))
    return visit == ALREADY_MET;
  const bool possible = block->predecessors[0]->kind != EDGE_IRREGULAR;
  const struct fallback fallback =
      prepare_fallback(plan, want, STEP_AT_START, block, NULL, possible);
  const double inner_limit = limit_under(&fallback, limit);
  const struct step invariant = {
      .kind = STEP_INVARIANT, .block = block, .reg = reg, .is_signed = is_signed};
  bool met = take(plan, invariant, 0, limit);
  for (unsigned i = 0; met && i < block->predecessor_count; i++)
    met = extend_on_edge(plan, block->predecessors[i], reg, is_signed, inner_limit);
  return met || fall_back(plan, want, &fallback, limit);
}

static double extra_cost(struct editor *editor, struct insn *old, struct insn *wide) {
  const bool loses_coalescing = editor->graph->stage == STAGE_EARLY &&
                                insn_copy_source(old) != NO_REGISTER &&
                                insn_copy_source(wide) == NO_REGISTER;
  const double saved = loses_coalescing ? 0 : editor_weight(editor, old->block, old);
  return old->block->frequency * (editor_weight(editor, old->block, wide) - saved);
}

static bool try_form(struct plan *plan, struct want want, struct insn *insn,
                     const struct wide_form *form, double limit) {
  const struct expr *target = expr_reg(plan->editor->graph->arena, plan->to, want.reg);
  const struct expr *value = form->value;
  struct insn *load = NULL;
  if (needs_reload(plan->editor->graph, insn) && value->operand_count == 2 &&
      expr_contains(value->operand[0], EXPR_MEM)) {
    struct arena *arena = plan->editor->graph->arena;
    const struct expr *loaded =
        expr_reg(arena, plan->to, editor_scratch(plan->editor, insn, insn, plan->to, 0));
    load = editor_select_set(plan->editor, loaded, value->operand[0]);
    if (!load)
      return false;
    value = expr_commuted(arena, value->code, plan->to, loaded, value->operand[1]);
  }
  struct insn *wide =
      editor_select_changed(plan->editor, insn, insn_set_of(insn, want.reg), target, value);
  for (unsigned i = 0; wide && i < wide->write_count; i++)
    if (!insn_writes(insn, wide->writes[i]) && live_after(insn, wide->writes[i]))
      return false;
  /* Later edits can then see that the register stays extended. */
  if (wide && insn->never_overflows && plan->from == 32 &&
      (form->is_signed || is_nonnegative(want.fact, 32)))
    wide->never_overflows = form->value->code == insn->effects[0].value->code;
  const struct step step = {STEP_REPLACE,   insn->block,      insn, wide, want.reg,
                            want.is_signed, form->is_partial, load};
  bool met = wide && take_change(plan, want, step, extra_cost(plan->editor, insn, wide), limit);
  for (unsigned i = 0; met && i < form->need_count; i++)
    met = extend_before(plan, insn->block, insn->previous, form->needs[i], form->is_signed, limit);
  return met;
}

/* An instruction that writes only the low bits keeps the zeros that were above them before. */
static bool try_keeping_zeros(struct plan *plan, struct want want, struct insn *insn,
                              double limit) {
  if (plan->editor->graph->stage == STAGE_EARLY || !plan->editor->graph->keeps_upper_bits ||
      insn_set_of(insn, want.reg)->target->width != plan->from ||
      (want.is_signed && !is_nonnegative(want.fact, plan->from)))
    return false;
  if (!plan->editor->is_closing) {
    plan->use->awaits_closing = true;
    return false;
  }
  struct insn *keeping = select_keeping_upper_bits(&plan->editor->selector, insn, want.reg);
  const struct step step = {STEP_REPLACE, insn->block,    insn,  keeping,
                            want.reg,     want.is_signed, false, NULL};
  return keeping && take_change(plan, want, step, 0, limit) &&
         extend_before(plan, insn->block, insn->previous, want.reg, false, limit);
}

static bool try_forms(struct plan *plan, struct want want, struct insn *insn, double limit) {
  const struct effect *set = insn_set_of(insn, want.reg);
  if (!set || set->implied)
    return false;
  struct wide_form forms[MAX_WIDE_FORMS];
  const struct extension goal = {plan->from, plan->to, want.is_signed};
  const unsigned count = wide_forms(plan->editor->graph->arena, insn, set->value, goal, forms);
  const struct progress start = plan->now;
  /* A copy that stays a copy can still be removed, so that form, the last, is tried first. */
  const bool backwards = set->value->code == EXPR_REG;
  for (unsigned i = 0; i < count; i++) {
    plan->now = start;
    if (try_form(plan, want, insn, &forms[backwards ? count - 1 - i : i],
                 backwards && !i ? fmin(limit, start.cost + insn->block->frequency * 8) : limit))
      return true;
  }
  plan->now = start;
  return try_keeping_zeros(plan, want, insn, limit);
}

static bool extend_definition(struct plan *plan, struct insn *insn, reg_id reg, bool is_signed,
                              double limit) {
  const struct want want = {reg, is_signed, fact_after(insn, reg), demand_after(insn, reg)};
  if (is_met(plan, want))
    return true;
  const enum visit visit = revisit(plan, want, STEP_REPLACE, STEP_BEHIND, insn->block, insn);
  if (visit != FIRST_VISIT || insn == plan->use || !may_change(plan, want))
    return visit == ALREADY_MET;
  const struct fallback fallback =
      prepare_fallback(plan, want, STEP_BEHIND, insn->block, insn, !insn->ends_block);
  return try_forms(plan, want, insn, limit_under(&fallback, limit)) ||
         fall_back(plan, want, &fallback, limit);
}

/* Behind `last`, or at the block's entry if that is null. */
static bool extend_before(struct plan *plan, struct block *block, struct insn *last, reg_id reg,
                          bool is_signed, double limit) {
  while (last && !insn_writes(last, reg))
    last = last->previous;
  return last ? extend_definition(plan, last, reg, is_signed, limit)
              : extend_at_entry(plan, block, reg, is_signed, limit);
}

static void carry_out(const struct plan *plan, const struct step *step, struct edit *edit) {
  struct arena *arena = edit->graph->arena;
  switch (step->kind) {
  case STEP_INVARIANT:
    edit_add_invariant(
        edit, step->block, expr_reg(arena, plan->to, step->reg),
        expr_extend(arena, step->is_signed, plan->to, expr_reg(arena, plan->from, step->reg)));
    break;
  case STEP_AT_START:
    edit_insert_at_start(edit, step->block, select_extension(plan, step));
    break;
  case STEP_AT_END:
    edit_insert_at_end(edit, step->block, select_extension(plan, step));
    break;
  case STEP_REPLACE:
    if (step->load)
      edit_insert_before(edit, step->insn, step->load);
    edit_replace(edit, step->insn, step->added);
    break;
  case STEP_BEHIND:
    edit_insert_after(edit, edit_current(edit, step->insn), select_extension(plan, step));
    break;
  }
}

static bool search(struct plan *plan, unsigned step_limit, reg_id reg, bool is_signed,
                   double allowance) {
  plan->step_limit = step_limit;
  plan->budget = VISITS_PER_STEP * step_limit;
  plan->ran_out = false;
  plan->now = (struct progress){0};
  return extend_before(plan, plan->use->block, plan->use->previous, reg, is_signed, allowance);
}

bool widen_web(struct editor *editor, struct edit *edit, struct insn *use, reg_id reg,
               struct extension goal, double allowance) {
  struct plan plan;
  plan.editor = editor;
  plan.use = use;
  plan.from = goal.from;
  plan.to = goal.to;
  plan.sample = (struct step){.reg = NO_REGISTER};
  if (!search(&plan, USUAL_STEPS, reg, goal.is_signed, allowance) &&
      !((plan.ran_out || !plan.budget) && use->block->frequency >= HOT_FREQUENCY &&
        editor->graph->stage == STAGE_LATE &&
        search(&plan, MAX_STEPS, reg, goal.is_signed, allowance)))
    return false;
  for (unsigned i = 0; i < plan.now.step_count; i++)
    carry_out(&plan, &plan.steps[i], edit);
  return true;
}
