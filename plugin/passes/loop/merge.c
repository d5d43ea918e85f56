/* Let one counter ride on another that moves in step with it, or against it.
 *
 *   before:  lwz  r3,0(r4)             after:  subf r4,r6,r4      in front of the loop
 *            addi r4,r4,1                      ...
 *            addi r6,r6,1                      lwzx r3,r4,r6
 *                                              addi r6,r6,1
 *
 * The register then holds their difference, which never changes. Each reader must be able to add
 * the two for nothing, as an indexed address does; one that is read only after the loop needs no
 * more. Both wrap alike, so overflow does not matter. */
#include "passes/loop/rebase.h"
#include "passes/peephole.h"
#include "support/bits.h"

/* The first reader's displacement goes into the difference, for machines whose indexed addresses
 * have none. */
static void absorb_displacement(struct rebase *rebase) {
  const struct counter *counter = rebase->counter;
  for (unsigned i = 0; i < counter->block_count; i++)
    for (const struct insn *insn = counter->blocks[i]->first; insn; insn = insn->next)
      if (insn->access_count && insn->accesses[0].base == counter->reg) {
        rebase_anchor(rebase, insn, -(uint64_t)insn->accesses[0].offset);
        return;
      }
}

static bool ride_on(struct editor *editor, const struct counter *counter, reg_id partner,
                    int partner_sign) {
  struct rebase rebase = {.counter = counter,
                          .home = counter->reg,
                          .partner = partner,
                          .sign = 1,
                          .partner_sign = partner_sign,
                          .home_width = counter->width};
  if (!rebase_solve(&rebase, editor->graph->arena))
    return false;
  const struct block *header = counter->blocks[0]->loop->header;
  if (header->first && counter_covers(counter, header))
    rebase_anchor(&rebase, header->first, 0);
  for (unsigned attempt = 0; attempt < 2; attempt++) {
    const uint64_t tried = rebase.offsets[0];
    if (attempt)
      absorb_displacement(&rebase);
    if (attempt && tried == rebase.offsets[0])
      return false;
    struct edit edit = edit_begin(editor->graph);
    rebase_edit(editor, &edit, &rebase);
    if (editor_commit(editor, &edit, "loop.merged-counter"))
      return true;
  }
  return false;
}

static bool merge_counter(struct editor *editor, struct insn *insn) {
  const struct effect *set = insn_single_set(insn);
  struct counter counter;
  if (!set || !step_by(insn, set->target->reg).width ||
      !counter_find(&counter, editor->graph, insn->block, set->target->reg))
    return false;
  uint64_t tried = single_bit(counter.reg);
  for (unsigned b = 0; b < counter.block_count; b++) {
    for (const struct insn *other = counter.blocks[b]->first; other; other = other->next) {
      for (unsigned i = 0; i < other->write_count; i++) {
        const reg_id partner = other->writes[i];
        const struct counter_step step = step_by(other, partner);
        if (!step.width || editor->graph->registers[partner].kind != REGISTER_GENERAL ||
            tried & single_bit(partner) ||
            (step.amount != counter.stride && (uint64_t)step.amount != -(uint64_t)counter.stride))
          continue;
        tried |= single_bit(partner);
        if (ride_on(editor, &counter, partner, step.amount == counter.stride ? 1 : -1))
          return true;
      }
    }
  }
  return false;
}

const struct peephole loop_merge = {
    .rewrites = {"loop.merged-counter"},
    .operators = OPERATOR(PLUS),
    .needs_allocation = true,
    .apply = merge_counter,
};
