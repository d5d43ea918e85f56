/* Whole-function facts. Forward: known bits and ranges, refined by branches. Backward: liveness
 * and demanded bits. They hold by induction: each follows from its neighbours' by one step.
 *
 * Demand leans on constants alone, never on forward facts. So an edit that relies on known bits
 * makes the new code demand them, and no later edit can take them away. */
#ifndef ISAOPT_ANALYSIS_FACTS_H
#define ISAOPT_ANALYSIS_FACTS_H

#include "analysis/fact.h"
#include "ir/edit.h"

struct facts;

/* Liveness and demanded bits. First it makes the insns say what their RTL does not: see
 * hidden-effects.c. Null if the function has too many values alive at once to be worth the time. */
struct facts *facts_solve(struct graph *graph);
/* Starts or stops keeping known bits and ranges. They cannot be started a second time. */
void facts_keep_values(struct facts *facts, bool keep);
/* Follows an edit that has just been applied. The result is true, but perhaps not the best. */
void facts_update(struct facts *facts, const struct edit *edit);

/* What is known of a register. Of one that is dead at the block's entry, that may be nothing. */
struct register_fact fact_at_entry(const struct block *block, reg_id reg);
struct register_fact fact_at_exit(const struct block *block, reg_id reg);
struct register_fact fact_before(const struct insn *insn, reg_id reg);
struct register_fact fact_after(const struct insn *insn, reg_id reg);
/* As control passes along the edge, with what its branch has shown. */
struct register_fact fact_on_edge(const struct flow_edge *edge, reg_id reg);
/* Of any expression, were it evaluated in front of `insn`. */
struct fact fact_of(const struct insn *insn, const struct expr *expr);

/* The bits of a register that can change what the function does. All or none, for flags. */
uint64_t demand_at_entry(const struct block *block, reg_id reg);
uint64_t demand_at_exit(const struct block *block, reg_id reg);
uint64_t demand_before(const struct insn *insn, reg_id reg);
uint64_t demand_after(const struct insn *insn, reg_id reg);
/* The part of demand_before that is due to `insn` itself. */
uint64_t demand_by(const struct insn *insn, reg_id reg);
/* The part of demand_after that has held through every edit, for one of the insn's `writes`. */
uint64_t demand_throughout(const struct insn *insn, reg_id reg);

/* Whether some path reads the register before it is written, be it for no demanded bit. */
bool live_at_entry(const struct block *block, reg_id reg);
bool live_at_exit(const struct block *block, reg_id reg);
bool live_before(const struct insn *insn, reg_id reg);
bool live_after(const struct insn *insn, reg_id reg);
/* The hard registers that are live behind it, a bit for each. Fixed ones may be left out. */
uint64_t live_hard_registers_after(const struct insn *insn);
bool has_live_result(const struct insn *insn);
/* The registers that are live at the entry, in rising order. */
unsigned live_count_at_entry(const struct block *block);
reg_id live_register_at_entry(const struct block *block, unsigned index);

#endif
