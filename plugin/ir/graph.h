/* One function's machine code: blocks of instructions over registers.
 *
 * The graph holds the integer, flags, carry and count registers that fit one machine word. An
 * instruction that touches any other, or that is not understood, is opaque.
 *
 * Every register is 64 bits wide here. Setting it at a smaller width leaves the bits above
 * undefined, whatever the hardware does. */
#ifndef ISAOPT_IR_GRAPH_H
#define ISAOPT_IR_GRAPH_H

#include "ir/expr.h"

struct desc_insn;

enum {
  /* Longer basic blocks are lifted as several, so that a walk within a block takes bounded time. */
  BLOCK_LENGTH_LIMIT = 96,
  INSN_MAX_EFFECTS = 6,
};

enum register_kind {
  REGISTER_UNUSED,
  REGISTER_GENERAL,
  REGISTER_FIXED, /* The stack pointer and its kin: always live, written only by opaque insns. */
  REGISTER_FLAGS,
  REGISTER_SPECIAL, /* An integer with a role of its own, as POWER's carry and count. */
};

struct register_info {
  enum register_kind kind;
  uint8_t width; /* What the register holds. A pseudo grows when an edit sets it wider. */
};

/* One way to encode a comparison in a flags register: one of GCC's CC modes. Flags set in mode S
 * and read in mode R give a condition's true value when R is in S's `readable_as` and both list
 * the condition. Any other reading is an unknown function of the modes and the operands. */
struct flag_mode {
  const char *name;
  unsigned conditions;  /* Of condition_bit. */
  uint64_t readable_as; /* A bit for each mode, its own among them. */
};

enum effect_kind {
  EFFECT_SET,     /* `target`, a register, takes `value`. */
  EFFECT_CLOBBER, /* `target`, a register, becomes undefined. */
  EFFECT_STORE,   /* `target`, a MEM, takes `value`. */
  EFFECT_BRANCH,  /* Control follows the block's taken edge if `value`; `target` is an OTHER. */
};

struct effect {
  enum effect_kind kind;
  const struct expr *target, *value;
  /* An address update, which the MEM of another effect brings about. That MEM's address is this
   * effect's value. */
  bool implied;
};

/* The ABI's word that an opaque insn leaves `reg` extended from `width` bits to a full word. */
struct abi_extension {
  reg_id reg;
  uint8_t width;
  bool is_signed;
};

/* What an insn takes on the tuned CPU, summed over the machine instructions that it prints. */
struct cost {
  unsigned instructions, slots, latency, bytes;
};

struct insn {
  struct block *block; /* Null for an insn that is proposed or removed. */
  struct insn *previous, *next;
  unsigned id; /* Unique in the graph, and below its insn_count. */

  /* An opaque insn has no effects. It may read and write any memory, trap or jump; it depends on
   * every bit of what it reads; and no edit may change, move or remove it. */
  bool opaque;
  bool is_call;
  bool ends_block; /* Nothing can follow it in its block. */

  /* They happen at once: all values are computed before any target changes. */
  struct effect *effects;
  unsigned effect_count;

  reg_id *reads, *writes; /* Each register once. */
  unsigned read_count, write_count;
  /* Def-use chains. Beside `reads`: the insn of this block that wrote each, or null for a value
   * from the block's entry. And likewise the version of memory that it sees. */
  struct insn **sources, *memory_version;
  unsigned position;      /* In its block. */
  uint64_t operators;     /* A bit for the code at the root of each effect's value. */
  uint64_t call_clobbers; /* Hard registers written besides `writes`, a bit for each. */
  struct abi_extension *abi_extensions;
  unsigned abi_extension_count;

  /* Valid in a proposed insn, and in others after host->price. */
  bool priced;
  struct cost cost;
  const struct desc_insn *record; /* Null unless it is one described instruction. */
  reg_id tied; /* An input that must share the result's register, or NO_REGISTER. */

  void *origin; /* The compiler's insn. Null for those that stand for the entry and the exit. */
  struct insn_facts *facts;
  bool is_touched;     /* An edit has changed what it reads, or what is wanted of it. */
  bool awaits_closing; /* A rewrite of it must wait until no other pass follows. */
  uint8_t swept;       /* A bit for each pass that has seen it since. */
};

enum edge_kind {
  EDGE_PLAIN,
  EDGE_TAKEN,     /* The block ends in an EFFECT_BRANCH whose condition holds. */
  EDGE_NOT_TAKEN, /* It does not hold. */
  EDGE_IRREGULAR, /* An exception or a computed jump. */
};

struct flow_edge {
  struct block *from, *to;
  enum edge_kind kind;
  double frequency;
};

struct block {
  unsigned index; /* Its place in reverse postorder. Every block is reachable from block 0. */
  struct insn *first, *last;
  struct flow_edge **predecessors, **successors;
  unsigned predecessor_count, successor_count;
  double frequency; /* Executions for each call of the function; above 0. */
  bool in_loop;     /* It may run again before the function returns. */
  bool for_size;    /* Bytes matter here more than time. */
  unsigned version; /* Grows whenever an edit changes the block. */
  bool is_touched;  /* These two sum up those of its insns. */
  uint8_t swept;
  void *origin;
  struct block_facts *facts;
};

enum stage {
  STAGE_EARLY, /* Before register allocation. */
  STAGE_LATE,  /* After the last scheduling: hard registers only, and asm forms are allowed. */
};

struct graph {
  struct arena *arena;
  enum stage stage;
  unsigned word_width;   /* 32 or 64. */
  bool keeps_upper_bits; /* The machine has narrow instructions that leave those bits alone. */
  /* Block 0 begins with an opaque insn that writes every hard register. A path that returns ends
   * in an opaque insn that reads those that the caller needs. */
  struct block **blocks;
  unsigned block_count, insn_count;
  struct register_info *registers;
  unsigned register_count;
  const struct flag_mode *flag_modes; /* Entry 0 is not a mode. */
  unsigned flag_mode_count;
  struct insn **last_writers; /* By register; all null, except within block_chain. */
  uint64_t scratch_registers; /* Hard registers that need no saving, a bit for each. */
};

/* Building. The graph starts with HARD_REGISTER_LIMIT unused registers, and lives in `arena`. */
struct graph *graph_create(struct arena *arena, enum stage stage, unsigned word_width);
reg_id graph_add_register(struct graph *graph, enum register_kind kind, unsigned width);
struct block *graph_add_block(struct graph *graph, double frequency);
struct flow_edge *graph_add_edge(struct graph *graph, struct block *from, struct block *to,
                                 enum edge_kind kind);
/* Sorts the blocks into reverse postorder, and drops those that the first does not reach. */
void graph_order_blocks(struct graph *graph);

/* New insns, in no block yet. */
struct insn *insn_create(struct graph *graph, const struct effect *effects, unsigned count);
struct insn *insn_create_opaque(struct graph *graph);
void insn_add_read(struct graph *graph, struct insn *insn, reg_id reg);
void insn_add_write(struct graph *graph, struct insn *insn, reg_id reg);

/* Puts `insn` in front of `before`, or at the end if that is null. */
void block_insert(struct block *block, struct insn *before, struct insn *insn);
void block_remove(struct insn *insn);
/* Makes the def-use chains true of the block's present insns, and touches those whose chains
 * change. graph_order_blocks and edit_apply call it. */
void block_chain(struct graph *graph, struct block *block);

static inline void insn_touch(struct insn *insn) {
  insn->is_touched = insn->block->is_touched = true;
}

/* Questions. */
static inline bool register_is_hard(reg_id reg) { return reg < HARD_REGISTER_LIMIT; }
/* Its place in the list, or `count`. */
static inline unsigned register_index(const reg_id *regs, unsigned count, reg_id reg) {
  unsigned index = 0;
  while (index < count && regs[index] != reg)
    index++;
  return index;
}

static inline bool insn_reads(const struct insn *insn, reg_id reg) {
  return register_index(insn->reads, insn->read_count, reg) < insn->read_count;
}

static inline bool insn_writes(const struct insn *insn, reg_id reg) {
  return register_index(insn->writes, insn->write_count, reg) < insn->write_count ||
         (register_is_hard(reg) && insn->call_clobbers >> reg & 1);
}

/* The EFFECT_SET of `reg`, or null. */
const struct effect *insn_set_of(const struct insn *insn, reg_id reg);
/* The insn's one effect that is not a clobber, if that is an EFFECT_SET; or null. */
const struct effect *insn_single_set(const struct insn *insn);
/* The register that `insn` does nothing but copy, at some width; or NO_REGISTER. */
reg_id insn_copy_source(const struct insn *insn);
bool insn_has_effect(const struct insn *insn, enum effect_kind kind);
bool insn_may_write_memory(const struct insn *insn);
/* It only sets registers, so it can go once nothing reads them. */
bool insn_is_pure(const struct insn *insn);
/* The last insn before `insn` in its block that writes `reg`, or null. */
struct insn *insn_writer_before(const struct insn *insn, reg_id reg);
/* Whether an insn strictly between these two of one block writes, or reads, `reg`. A null `from`
 * is the block's start and a null `to` its end; one of them must be given. */
bool written_between(const struct insn *from, const struct insn *to, reg_id reg);
bool read_between(const struct insn *from, const struct insn *to, reg_id reg);
/* Whether flags set in one mode and read in another give the true value of `condition`. */
bool flags_answer(const struct graph *graph, unsigned set_mode, unsigned read_mode,
                  enum expr_code condition);
/* Whether a back edge enters the block. Every cycle has such a block. */
bool block_heads_loop(const struct block *block);

void insn_print(FILE *out, const struct insn *insn);
void graph_print(FILE *out, const struct graph *graph);

#endif
