/* A register is saved by a frame-related insn that reads it, as the unwinder is then told, and must
 * have been wherever the function's body writes it. It stays so until frame code writes it. */
#include "analysis/saves.h"

#include "analysis/facts.h"
#include "support/arena.h"

struct transfer {
  uint64_t saves;    /* At any place in the block. */
  uint64_t restores; /* And does not save again. */
  uint64_t saved_at_exit;
};

static struct transfer transfer_of(const struct graph *graph, const struct block *block,
                                   uint64_t general) {
  struct transfer transfer = {0, 0, UINT64_MAX};
  for (const struct insn *insn = block->first; insn; insn = insn->next) {
    const uint64_t written = hard_registers_of(insn->writes, insn->write_count);
    const bool is_frame_code = insn->traits & (TRAIT_FRAME_RELATED | TRAIT_FRAME_CODE);
    uint64_t saved = is_frame_code ? 0 : written & (insn->opaque ? general : UINT64_MAX);
    if (insn->traits & TRAIT_FRAME_RELATED)
      saved = hard_registers_of(insn->reads, insn->read_count) & ~written & general;
    transfer.saves |= insn->origin || !insn->opaque ? saved & ~graph->scratch_registers : 0;
    transfer.restores =
        is_frame_code ? (transfer.restores & ~saved) | written : transfer.restores & ~saved;
  }
  return transfer;
}

static uint64_t saved_at_entry(const struct transfer *transfers, const struct block *block) {
  uint64_t saved = block->index ? UINT64_MAX : 0;
  for (unsigned i = 0; i < block->predecessor_count; i++)
    saved &= transfers[block->predecessors[i]->from->index].saved_at_exit;
  return saved;
}

void find_saved_registers(const struct graph *graph) {
  const uint64_t general = hard_registers_of_kind(graph, REGISTER_GENERAL);
  struct transfer *transfers = ARENA_NEW(graph->arena, struct transfer, graph->block_count);
  for (unsigned b = 0; b < graph->block_count; b++)
    transfers[b] = transfer_of(graph, graph->blocks[b], general);
  for (bool changed = true; changed;) {
    changed = false;
    for (unsigned b = 0; b < graph->block_count; b++) {
      struct block *block = graph->blocks[b];
      block->saved_registers = saved_at_entry(transfers, block) | transfers[b].saves;
      const uint64_t at_exit = block->saved_registers & ~transfers[b].restores;
      changed |= at_exit != transfers[b].saved_at_exit;
      transfers[b].saved_at_exit = at_exit;
    }
  }
  /* Behind its restoring, a register is alive, unless the path never returns. */
  for (unsigned b = 0; b < graph->block_count; b++)
    if (transfers[b].restores)
      graph->blocks[b]->saved_registers &=
          ~transfers[b].restores | live_hard_registers_after(graph->blocks[b]->last);
}
