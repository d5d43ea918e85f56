/* Runs the function as it was lifted beside the function as it stands, once the last edit is in,
 * and says of each register which bits have changed and which old insn gave its old value. A debug
 * binding that reads changed bits can then be given that insn's expression instead. */
#ifndef ISAOPT_EDIT_OLD_VALUES_H
#define ISAOPT_EDIT_OLD_VALUES_H

#include "edit/lineage.h"
#include "ir/host.h"

/* A register at some point. `value` is null if it has several sources, or needs none. */
struct old_register {
  uint64_t changed;
  struct old_value *value;
  /* These bits of its old value, if any, are now in another register or slot. */
  uint64_t held;
  reg_id holder;
};

/* What `reg` held behind a lifted insn, or if that is null at the entry to `block`. */
struct old_value {
  const struct insn *insn;
  const struct block *block;
  reg_id reg;
  uint64_t changed;            /* There. */
  struct old_register *inputs; /* Beside the insn's reads. */
  bool memory_changed;         /* In front of the insn. */
  void *stand_in;              /* The compiler's name for it, once it has one. */
};

struct old_values *old_values_create(const struct graph *graph, const struct lineage *lineage);
/* Lists a block's insns in order: those that it has, and among them the lifted ones that it had. */
void old_values_append(struct old_values *values, const struct block *block,
                       const struct insn *insn);
void old_values_solve(struct old_values *values);

/* A cursor: it stands at a block's entry, and then behind each listed insn that it is stepped over.
 */
void old_values_enter(struct old_values *values, const struct block *block);
void old_values_step(struct old_values *values, const struct insn *insn);
struct old_register old_register_here(struct old_values *values, reg_id reg);
bool memory_changed_here(const struct old_values *values, struct host *host,
                         const struct access *load);
/* Whether any edit has added or removed a write of the register. */
bool has_other_writes(const struct old_values *values, reg_id reg);

#endif
