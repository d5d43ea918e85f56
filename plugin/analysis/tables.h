/* Where the solvers keep their results. Private to this folder. */
#ifndef ISAOPT_ANALYSIS_TABLES_H
#define ISAOPT_ANALYSIS_TABLES_H

#include "analysis/facts.h"

/* A fact that never changes once it is stored, so that one that passes through a block costs only
 * a pointer. Null says that nothing is known. */
typedef const struct register_fact *shared_fact;

static inline struct register_fact fact_value(shared_fact fact) {
  return fact ? *fact : register_fact_unknown();
}

static inline bool same_fact(shared_fact a, shared_fact b) {
  return a == b || (a && b && register_fact_equal(*a, *b));
}

/* `old` if it says the same, or else a new one. */
shared_fact share_fact(const struct facts *facts, shared_fact old, struct register_fact fact);

/* One live register at one end of a block. */
struct slot {
  reg_id reg;
  bool reached; /* Until then the fact is not yet computed, and joins ignore it. */
  uint64_t demand;
  shared_fact fact;
};

/* In rising order of register. Fixed registers are left out. */
struct slots {
  struct slot *items;
  unsigned count, capacity;
};

/* What a branch shows of the two values that were compared. */
struct refinement {
  unsigned count;
  reg_id reg[2];
  shared_fact fact[2];
};

struct block_facts {
  const struct facts *owner;
  struct slots entry, exit;
  struct refinement taken, not_taken;
  reg_id *read; /* All that the block reads, in rising order. */
  unsigned read_count;
  unsigned shrunk_in; /* The last update that let a loop header's demand fall. */
};

struct write_facts {
  shared_fact fact;
  uint64_t demand;
  uint64_t steady; /* The bits that have been demanded ever since the insn joined the graph. */
  bool live;
};

struct insn_facts {
  uint64_t *read_demand; /* Beside insn->reads. */
  shared_fact *inputs;   /* Beside insn->reads: those that gave the written facts. */
  bool solved, evaluated;
  struct write_facts written[]; /* Beside insn->writes. */
};

/* Blocks that wait for a visit, taken by rising or by falling index. */
struct block_queue {
  uint64_t *words;
  unsigned low, high; /* No word outside [low, high) has a bit set. */
};

void queue_add(struct block_queue *queue, const struct block *block);
bool queue_take(struct block_queue *queue, bool lowest, unsigned *index);

/* The state of a register in the block that is being walked. */
struct cell {
  unsigned stamp; /* The rest is void unless this is the walk's. */
  bool live;
  uint64_t demand;
  shared_fact fact;
};

struct facts {
  struct graph *graph;
  struct block_queue backward, forward, visited;
  struct cell *cells;
  unsigned cell_count, stamp;
  struct slots spare[2];
  size_t slot_total;
  unsigned update_count;
  unsigned visit_count; /* Of the solver that is running. */
  bool keeps_values;
};

/* A better result need not be passed on, since the old one is still true. It is not where that
 * would cost more than the edit touched: far from it, or into a block with many edges. */
static inline bool passes_on_gains(const struct facts *facts, unsigned edge_count) {
  enum { NEAR_VISITS = 64, FEW_EDGES = 16 };
  return edge_count <= FEW_EDGES && (!facts->update_count || facts->visit_count <= NEAR_VISITS);
}

struct slot *slots_find(const struct slots *slots, reg_id reg);
void slots_reserve(struct facts *facts, struct slots *slots, unsigned count);

static inline bool is_fixed(const struct graph *graph, reg_id reg) {
  return graph->registers[reg].kind == REGISTER_FIXED;
}

/* Each empties its queue. The backward one adds to the forward queue the blocks that gain a
 * live register, and stops early, with false, once there are more than `slot_limit` slots. */
bool solve_backward(struct facts *facts, size_t slot_limit);
void solve_forward(struct facts *facts);

/* Says whether it gave an insn of the block more to read. */
bool expose_hidden_effects(struct graph *graph, struct block *block);

/* Finds the block's refinements from its other facts. Says whether they changed. */
bool refine_by_branch(const struct block *block);
shared_fact fact_along(const struct flow_edge *edge, reg_id reg, shared_fact at_exit);

#endif
