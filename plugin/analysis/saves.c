/* A register is saved by a frame-related insn that reads it, as the unwinder is then told, and must
 * have been wherever the function's body writes it. It stays so until it is restored. */
#include "analysis/saves.h"

#include "analysis/facts.h"
#include "support/arena.h"

struct transfer {
  uint64_t saves;     /* At any place in the block. */
  uint64_t restores;  /* And does not save again. */
  uint64_t mentioned; /* The unwinder may be reading any scratch register that it is told of. */
  uint64_t saved_at_exit;
};

static struct transfer transfer_of(const struct graph *graph, const struct block *block) {
  const uint64_t general = graph->general_registers;
  struct transfer transfer = {.saved_at_exit = UINT64_MAX};
  for (const struct insn *insn = block->first; insn; insn = insn->next) {
    const uint64_t written = hard_registers_of(insn->writes, insn->write_count);
    const bool restores = insn_restores(graph, insn);
    uint64_t saved = restores ? 0 : written & (insn->opaque ? general : UINT64_MAX);
    if (insn->traits & TRAIT_FRAME_RELATED) {
      const uint64_t read = hard_registers_of(insn->reads, insn->read_count);
      saved = read & ~written & general;
      transfer.mentioned |= (read | written) & general;
    }
    transfer.saves |= insn->origin || !insn->opaque ? saved & ~graph->scratch_registers : 0;
    transfer.restores =
        restores ? (transfer.restores & ~saved) | written : transfer.restores & ~saved;
  }
  return transfer;
}

static uint64_t saved_at_entry(const struct transfer *transfers, const struct block *block) {
  uint64_t saved = block->index ? UINT64_MAX : 0;
  for (unsigned i = 0; i < block->predecessor_count; i++)
    saved &= transfers[block->predecessors[i]->from->index].saved_at_exit;
  return saved;
}

void find_writable_registers(const struct graph *graph) {
  struct transfer *transfers = ARENA_NEW(graph->arena, struct transfer, graph->block_count);
  for (unsigned b = 0; b < graph->block_count; b++)
    transfers[b] = transfer_of(graph, graph->blocks[b]);
  for (bool changed = true; changed;) {
    changed = false;
    for (unsigned b = 0; b < graph->block_count; b++) {
      struct block *block = graph->blocks[b];
      block->writable_registers = saved_at_entry(transfers, block) | transfers[b].saves;
      const uint64_t at_exit = block->writable_registers & ~transfers[b].restores;
      changed |= at_exit != transfers[b].saved_at_exit;
      transfers[b].saved_at_exit = at_exit;
    }
  }
  for (unsigned b = 0; b < graph->block_count; b++) {
    struct block *block = graph->blocks[b];
    /* Behind its restoring, a register is alive, unless the path never returns. */
    if (transfers[b].restores)
      block->writable_registers &= ~transfers[b].restores | live_hard_registers_after(block->last);
    block->writable_registers |= graph->scratch_registers & ~transfers[b].mentioned;
    block->writable_registers |= graph->awaits_prologue ? graph->general_registers : 0;
  }
}
