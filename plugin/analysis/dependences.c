#include "analysis/dependences.h"

#include "analysis/facts.h"

static const unsigned TOUCHES_MEMORY = TRAIT_LOADS | TRAIT_STORES | TRAIT_FENCES_MEMORY;

static bool reads_same_value(const struct insn *a, const struct insn *b, reg_id reg) {
  return reg == NO_REGISTER || insn_writer_before(a, reg) == insn_writer_before(b, reg);
}

/* Addresses that can be compared settle it, whatever the types say. */
static bool accesses_order(struct host *host, const struct insn *first, const struct access *a,
                           const struct insn *second, const struct access *b) {
  if (!a->stores && !b->stores)
    return false;
  if (!a->bytes || !b->bytes)
    return true;
  if (a->base != NO_REGISTER && a->base == b->base && a->index == b->index &&
      reads_same_value(first, second, a->base) && reads_same_value(first, second, a->index))
    return a->offset < b->offset + b->bytes && b->offset < a->offset + a->bytes;
  return host->may_alias(host, a, b);
}

static bool memory_orders(struct host *host, const struct insn *first, const struct insn *second) {
  if (!(first->traits & TOUCHES_MEMORY) || !(second->traits & TOUCHES_MEMORY))
    return false;
  if ((first->traits | second->traits) & TRAIT_FENCES_MEMORY)
    return true;
  for (unsigned i = 0; i < first->access_count; i++)
    for (unsigned j = 0; j < second->access_count; j++)
      if (accesses_order(host, first, &first->accesses[i], second, &second->accesses[j]))
        return true;
  return false;
}

/* A frame-related insn's notes may speak for other insns of the prologue or epilogue, and the
 * unwinder may be reading any scratch register that those mention. */
static bool unwinding_orders(const struct graph *graph, const struct insn *frame,
                             const struct insn *other) {
  if (!(frame->traits & TRAIT_FRAME_RELATED))
    return false;
  uint64_t mentioned = 0;
  for (const struct insn *insn = frame->block->first; insn; insn = insn->next)
    if (insn->traits & TRAIT_FRAME_RELATED)
      mentioned |= insn_hard_writes(insn) | hard_registers_of(insn->reads, insn->read_count);
  return other->traits & (TRAIT_FRAME_RELATED | TRAIT_FRAME_CODE) ||
         insn_hard_writes(other) & mentioned & graph->scratch_registers;
}

bool must_precede(const struct graph *graph, struct host *host, const struct insn *first,
                  const struct insn *second) {
  return (first->traits | second->traits) & TRAIT_BARRIER ||
         first->traits & second->traits & TRAIT_VOLATILE ||
         unwinding_orders(graph, first, second) || unwinding_orders(graph, second, first) ||
         memory_orders(host, first, second);
}

static bool overwrites(const struct insn *writer, const struct insn *other) {
  if (writer->call_clobbers & hard_registers_of(other->reads, other->read_count))
    return true;
  for (unsigned i = 0; i < writer->write_count; i++) {
    const reg_id reg = writer->writes[i];
    if (insn_reads(other, reg) || (insn_writes(other, reg) && live_after(writer, reg)))
      return true;
  }
  return false;
}

bool registers_order(const struct insn *first, const struct insn *second) {
  return overwrites(first, second) || overwrites(second, first);
}
