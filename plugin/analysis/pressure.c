#include "analysis/pressure.h"

#include "analysis/facts.h"

static bool is_general(const struct graph *graph, reg_id reg) {
  return graph->registers[reg].kind == REGISTER_GENERAL;
}

unsigned block_pressure(const struct graph *graph, const struct block *block) {
  unsigned count = 0;
  for (unsigned i = 0; i < live_count_at_entry(block); i++)
    count += is_general(graph, live_register_at_entry(block, i));
  unsigned most = count;
  for (const struct insn *insn = block->first; insn; insn = insn->next) {
    for (unsigned i = 0; i < insn->read_count; i++)
      count -= is_general(graph, insn->reads[i]) &&
               (insn_writes(insn, insn->reads[i]) || !live_after(insn, insn->reads[i]));
    for (unsigned i = 0; i < insn->write_count; i++)
      count += is_general(graph, insn->writes[i]) && live_after(insn, insn->writes[i]);
    most = count > most ? count : most;
  }
  return most;
}
