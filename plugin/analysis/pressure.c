#include "analysis/pressure.h"

#include "analysis/facts.h"

static bool is_general(const struct register_info *info) { return info->kind == REGISTER_GENERAL; }

int pressure_at_entry(const struct graph *graph, const struct block *block,
                      register_filter *counts) {
  int count = 0;
  for (unsigned i = 0; i < live_count_at_entry(block); i++)
    count += counts(&graph->registers[live_register_at_entry(block, i)]);
  return count;
}

int pressure_change(const struct graph *graph, const struct insn *insn, register_filter *counts) {
  int change = 0;
  for (unsigned i = 0; i < insn->read_count; i++)
    change -= counts(&graph->registers[insn->reads[i]]) &&
              (insn_writes(insn, insn->reads[i]) || !live_after(insn, insn->reads[i]));
  for (unsigned i = 0; i < insn->write_count; i++)
    change += counts(&graph->registers[insn->writes[i]]) && live_after(insn, insn->writes[i]);
  return change;
}

unsigned block_pressure(const struct graph *graph, const struct block *block) {
  int count = pressure_at_entry(graph, block, is_general), most = count;
  for (const struct insn *insn = block->first; insn; insn = insn->next) {
    count += pressure_change(graph, insn, is_general);
    most = count > most ? count : most;
  }
  return (unsigned)most;
}
