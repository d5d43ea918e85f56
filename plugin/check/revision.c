#include "check/revision.h"

static bool may_rename(const struct graph *graph, const struct insn *old, reg_id from, reg_id to) {
  return from == to ||
         (!(old->traits & TRAIT_FIXED_NAMES) && graph->registers[from].kind == REGISTER_GENERAL &&
          graph->registers[to].kind == REGISTER_GENERAL);
}

/* What an opaque insn both reads and writes, it may leave partly as it was. */
static bool is_renamed_soundly(const struct graph *graph, const struct insn *copy) {
  const struct insn *old = copy->copy_of;
  if (!old || copy->read_count != old->read_count || copy->write_count != old->write_count)
    return false;
  for (unsigned i = 0; i < old->read_count; i++)
    if (!may_rename(graph, old, old->reads[i], copy->reads[i]))
      return false;
  for (unsigned i = 0; i < old->write_count; i++) {
    const unsigned read = register_index(old->reads, old->read_count, old->writes[i]);
    if (!may_rename(graph, old, old->writes[i], copy->writes[i]) ||
        register_index(copy->writes, i, copy->writes[i]) != i ||
        (read < old->read_count ? copy->reads[read] != copy->writes[i]
                                : insn_reads(copy, copy->writes[i])))
      return false;
  }
  return true;
}

/* An insn that moves the frame gives each slot another value, so a store that is read lands in the
 * frame. So does one that takes the place of another. */
static bool lands_in_frame(const struct edit *edit, const struct revision *revision, unsigned index,
                           reg_id slot, struct reach *reach) {
  for (const struct insn *old = revision->block->first; old; old = old->next)
    if (edit_current(edit, (struct insn *)old) == revision->insns[index] && insn_writes(old, slot))
      return true;
  while (++index < revision->count)
    if (insn_reads(revision->insns[index], slot) || insn_writes(revision->insns[index], slot))
      return insn_reads(revision->insns[index], slot);
  for (unsigned i = 0; i < revision->block->successor_count; i++)
    if (reach_may_read(reach, revision->block->successors[i]->to, slot))
      return true;
  return false;
}

const char *ill_formed(const struct edit *edit, const struct revision *revision,
                       struct reach *reach) {
  const struct graph *graph = edit->graph;
  for (unsigned i = 0; i < revision->count; i++) {
    const struct insn *insn = revision->insns[i];
    if (insn->ends_block && i + 1 < revision->count)
      return "an insn follows one that ends the block";
    if (!insn->block && insn->opaque && !is_renamed_soundly(graph, insn))
      return "an opaque insn is added, or its registers cannot be renamed so";
    for (unsigned j = 0; j < insn->write_count && insn->block != revision->block; j++) {
      const enum register_kind kind = graph->registers[insn->writes[j]].kind;
      if (kind == REGISTER_FIXED && !insn->opaque)
        return "a fixed register is written";
      if (kind == REGISTER_SLOT && !lands_in_frame(edit, revision, i, insn->writes[j], reach))
        return "a spill slot is written where the frame may not stand";
    }
  }
  return NULL;
}
