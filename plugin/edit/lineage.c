#include "edit/lineage.h"

#include "analysis/facts.h"
#include "support/stack.h"

struct pedigree {
  struct descent *writes; /* Null for a lifted insn. */
  const struct insn *store_ancestor;
  bool is_suspect; /* Even its demanded bits may have changed, which a later insn makes up for. */
};

struct lineage {
  struct graph *graph;
  unsigned lifted_count;
  STACK(struct pedigree) pedigrees; /* By insn. */
  STACK(reg_id) suspects;
};

struct lineage *lineage_create(struct graph *graph) {
  struct lineage *lineage = ARENA_NEW(graph->arena, struct lineage, 1);
  lineage->graph = graph;
  lineage->lifted_count = graph->insn_count;
  return lineage;
}

bool is_lifted(const struct lineage *lineage, const struct insn *insn) {
  return insn->id < lineage->lifted_count;
}

struct descent descent_of(const struct lineage *lineage, const struct insn *insn, unsigned index) {
  const struct pedigree *pedigree = &lineage->pedigrees.items[insn->id];
  struct descent descent = {insn, insn->writes[index], UINT64_MAX};
  if (!is_lifted(lineage, insn))
    descent = pedigree->writes[index];
  descent.true_bits = pedigree->is_suspect ? 0 : descent.true_bits;
  return descent;
}

const struct insn *store_ancestor(const struct lineage *lineage, const struct insn *insn) {
  return is_lifted(lineage, insn) ? insn : lineage->pedigrees.items[insn->id].store_ancestor;
}

static struct descent inherit(const struct lineage *lineage, const struct insn *from,
                              unsigned index) {
  struct descent descent = descent_of(lineage, from, index);
  descent.true_bits &= demand_throughout(from, from->writes[index]);
  return descent;
}

/* A settled gap leaves every register's demanded bits as they were. */
static struct descent find_descent(const struct lineage *lineage, const struct block *block,
                                   const struct gap *gap, unsigned position, unsigned index,
                                   bool is_settled) {
  const struct insn *insn = gap->added[position];
  const reg_id reg = insn->writes[index];
  const struct descent lost = {NULL, reg, 0};
  const struct insn *moved = insn->copy_of ? insn->copy_of : insn->stands_for;
  if (moved && (insn->copy_of || insn_set_of(moved, reg))) {
    /* What is true only of the place where an insn stood does not move with it. */
    const struct descent descent =
        inherit(lineage, moved,
                insn->copy_of ? index : register_index(moved->writes, moved->write_count, reg));
    return descent.ancestor ? descent : lost;
  }
  for (unsigned later = position + 1; later < gap->added_count; later++)
    if (insn_writes(gap->added[later], reg))
      return lost;
  if (!is_settled || lineage->graph->registers[reg].kind == REGISTER_FLAGS)
    return lost;
  const struct insn *replaced = NULL;
  for (const struct insn *gone = gap->removed; gone != gap->following; gone = gone->next)
    replaced = insn_writes(gone, reg) ? gone : replaced;
  if (replaced)
    return inherit(lineage, replaced, register_index(replaced->writes, replaced->write_count, reg));
  return (struct descent){
      NULL, reg, gap->following ? demand_before(gap->following, reg) : demand_at_exit(block, reg)};
}

static void record_gap(struct lineage *lineage, const struct block *block, const struct gap *gap,
                       bool is_settled) {
  const struct insn *replaced = gap->removed;
  for (unsigned a = 0; a < gap->added_count; a++) {
    const struct insn *insn = gap->added[a];
    struct pedigree *pedigree = &lineage->pedigrees.items[insn->id];
    pedigree->writes = ARENA_NEW(lineage->graph->arena, struct descent, insn->write_count);
    for (unsigned i = 0; i < insn->write_count; i++)
      pedigree->writes[i] = find_descent(lineage, block, gap, a, i, is_settled);
    /* Only a motion changes the order of stores. */
    while (replaced != gap->following &&
           (!(replaced->traits & TRAIT_STORES) || insn_spills(replaced)))
      replaced = replaced->next;
    const struct insn *store = insn->copy_of;
    if (!store && insn->traits & TRAIT_STORES && !insn_spills(insn) && replaced != gap->following) {
      store = replaced;
      replaced = replaced->next;
    }
    pedigree->store_ancestor = store ? store_ancestor(lineage, store) : NULL;
  }
}

static void suspect_results(struct lineage *lineage, const struct insn *insn) {
  for (unsigned i = 0; i < insn->write_count; i++)
    STACK_PUSH(lineage->graph->arena, lineage->suspects) = insn->writes[i];
}

static void follow_suspects(struct lineage *lineage, const struct insn *first,
                            const struct insn *end) {
  for (const struct insn *insn = first; insn != end; insn = insn->next) {
    for (unsigned i = 0; i < lineage->suspects.count && !insn->opaque; i++) {
      if (insn_reads(insn, lineage->suspects.items[i])) {
        lineage->pedigrees.items[insn->id].is_suspect = true;
        suspect_results(lineage, insn);
        break;
      }
    }
  }
}

static void suspect_reads(struct lineage *lineage, const struct expr *expr) {
  if (expr->code == EXPR_REG)
    STACK_PUSH(lineage->graph->arena, lineage->suspects) = expr->reg;
  for (unsigned i = 0; i < expr->operand_count; i++)
    suspect_reads(lineage, expr->operand[i]);
}

static void record_revision(struct lineage *lineage, const struct edit *edit,
                            const struct revision *revision, bool keeps_values) {
  const bool is_local = edit->revision_count == 1 && !edit->invariant_count;
  lineage->suspects.count = 0;
  struct gap next = {0};
  for (bool more = revision_next_gap(revision, &next); more;) {
    const struct gap gap = next;
    more = revision_next_gap(revision, &next);
    const bool is_settled = keeps_values || (is_local && !more);
    record_gap(lineage, revision->block, &gap, is_settled);
    if (is_settled)
      continue;
    for (const struct insn *insn = gap.removed; insn != gap.following; insn = insn->next)
      suspect_results(lineage, insn);
    for (unsigned i = 0; i < gap.added_count; i++)
      suspect_results(lineage, gap.added[i]);
    follow_suspects(lineage, gap.following, more ? next.removed : NULL);
  }
}

/* Whatever goes on computing in a repurposed register gives it other values than before. */
static void forget_repurposed(struct lineage *lineage, const struct edit *edit,
                              const struct insn *insn) {
  struct pedigree *pedigree = &lineage->pedigrees.items[insn->id];
  for (unsigned i = 0; i < insn->write_count; i++) {
    if (!(hard_registers_of(&insn->writes[i], 1) & edit->repurposed))
      continue;
    if (!insn->block)
      pedigree->writes[i] = (struct descent){NULL, insn->writes[i], 0};
    else if (!insn->opaque && hard_registers_of(insn->reads, insn->read_count) & edit->repurposed)
      pedigree->is_suspect = true;
  }
}

void lineage_record(struct lineage *lineage, const struct edit *edit) {
  while (lineage->pedigrees.count < lineage->graph->insn_count)
    STACK_PUSH(lineage->graph->arena, lineage->pedigrees) = (struct pedigree){0};
  const bool keeps_values = edit->keeps_values || edit_is_motion(edit);
  for (unsigned i = 0; i < edit->invariant_count && !keeps_values; i++) {
    lineage->suspects.count = 0;
    suspect_reads(lineage, edit->invariants[i].after);
    follow_suspects(lineage, edit->invariants[i].block->first, NULL);
  }
  for (unsigned i = 0; i < edit->revision_count; i++)
    record_revision(lineage, edit, &edit->revisions[i], keeps_values);
  for (unsigned r = 0; r < edit->revision_count && edit->repurposed; r++)
    for (unsigned i = 0; i < edit->revisions[r].count; i++)
      forget_repurposed(lineage, edit, edit->revisions[r].insns[i]);
  for (unsigned i = 0; i < edit->invariant_count && edit->repurposed; i++)
    for (const struct insn *insn = edit->invariants[i].block->first; insn; insn = insn->next)
      forget_repurposed(lineage, edit, insn);
  for (unsigned r = 0; r < edit->replacement_count && edit->recolours; r++) {
    const struct insn *old = edit->replacements[r].original, *now = edit->replacements[r].current;
    struct descent *writes = lineage->pedigrees.items[now->id].writes;
    const struct descent descent = writes && old->write_count && now->write_count
                                       ? inherit(lineage, old, 0)
                                       : (struct descent){0};
    if (descent.ancestor && lineage->graph->registers[now->writes[0]].kind == REGISTER_GENERAL)
      writes[0] = descent;
  }
}
