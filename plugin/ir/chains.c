/* Def-use chains and memory versions within a block. analysis/uses.c follows them across edges. */
#include "ir/graph.h"

#include "support/arena.h"
#include "support/bits.h"

static void chain_reads(struct graph *graph, struct insn *insn) {
  const bool is_new = !insn->sources;
  if (is_new)
    insn->sources = ARENA_NEW(graph->arena, struct insn *, insn->read_count);
  for (unsigned i = 0; i < insn->read_count; i++) {
    struct insn *source = graph->last_writers[insn->reads[i]];
    if (!is_new && source != insn->sources[i])
      insn_touch(insn);
    insn->sources[i] = source;
  }
}

static void note_writer(struct graph *graph, const struct insn *insn, uint64_t clobbers,
                        struct insn *writer) {
  for (; clobbers; clobbers &= clobbers - 1)
    graph->last_writers[trailing_zeros(clobbers)] = writer;
  for (unsigned i = 0; i < insn->write_count; i++)
    graph->last_writers[insn->writes[i]] = writer;
}

void block_chain(struct graph *graph, struct block *block) {
  struct insn *memory_version = NULL;
  unsigned position = 0;
  uint64_t clobbered = 0;
  for (struct insn *insn = block->first; insn; insn = insn->next) {
    insn->position = position++;
    chain_reads(graph, insn);
    note_writer(graph, insn, insn->call_clobbers, insn);
    clobbered |= insn->call_clobbers;
    insn->memory_version = memory_version;
    if (insn_may_write_memory(insn))
      memory_version = insn;
  }
  for (const struct insn *insn = block->first; insn; insn = insn->next, clobbered = 0)
    note_writer(graph, insn, clobbered, NULL);
}

struct insn *insn_writer_before(const struct insn *insn, reg_id reg) {
  const unsigned index = register_index(insn->reads, insn->read_count, reg);
  if (index < insn->read_count)
    return insn->sources[index];
  struct insn *writer = insn->previous;
  while (writer && !insn_writes(writer, reg))
    writer = writer->previous;
  return writer;
}

static bool any_between(const struct insn *from, const struct insn *to, reg_id reg,
                        bool (*touches)(const struct insn *, reg_id)) {
  for (const struct insn *insn = from ? from->next : to->block->first; insn && insn != to;
       insn = insn->next)
    if (touches(insn, reg))
      return true;
  return false;
}

bool written_between(const struct insn *from, const struct insn *to, reg_id reg) {
  return any_between(from, to, reg, insn_writes);
}

bool read_between(const struct insn *from, const struct insn *to, reg_id reg) {
  return any_between(from, to, reg, insn_reads);
}

struct insn *block_last_writer(const struct block *block, reg_id reg) {
  struct insn *last = block->last;
  return !last || insn_writes(last, reg) ? last : insn_writer_before(last, reg);
}
