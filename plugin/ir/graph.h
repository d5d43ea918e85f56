/* One function's machine code: blocks of instructions over registers.
 *
 * Effects speak of the integer, flags, carry and count registers that fit one machine word. An
 * instruction that touches any other, or that is not understood, is opaque.
 *
 * Every register is 64 bits wide here. Setting it at a smaller width leaves the bits above
 * undefined, whatever the hardware does. */
#ifndef ISAOPT_IR_GRAPH_H
#define ISAOPT_IR_GRAPH_H

#include "ir/expr.h"

struct assembly;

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
  /* Floating-point, vector or several words: only opaque insns touch it. But a pseudo that is a
   * vector of integers has the width of a lane, and an insn that treats all lanes alike is lifted
   * as what it does to one. Such an insn touches nothing else. */
  REGISTER_OTHER,
  /* A spill slot: memory that nothing reaches but the insns that name it. They read and write it
   * like a register, and an insn that moves the frame counts as writing it. */
  REGISTER_SLOT,
};

/* What a hard register is to the machine, whether or not it is fixed. */
enum register_bank { BANK_OTHER, BANK_GENERAL, BANK_FLAGS, BANK_CARRY, BANK_COUNT, BANK_LINK };

struct register_info {
  enum register_kind kind;
  uint8_t width; /* What the register holds. A pseudo grows when an edit sets it wider. */
  /* Of a hard register: GCC's smallest class that has it, and its number in assembly, or -1. */
  uint8_t allocation_class;
  int8_t number;
  enum register_bank bank;
  bool is_pair; /* A pseudo of two words. */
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

/* What keeps an insn in its place, besides its registers. */
enum trait {
  TRAIT_BARRIER = 1 << 0, /* Nothing of its block passes it. */
  TRAIT_LOADS = 1 << 1,
  TRAIT_STORES = 1 << 2,
  TRAIT_VOLATILE = 1 << 3,
  TRAIT_FENCES_MEMORY = 1 << 4, /* No access passes it: it moves the stack, or is a spacer. */
  TRAIT_FRAME_RELATED = 1 << 5, /* The unwinder is told of it. */
  TRAIT_FRAME_CODE = 1 << 6,    /* It belongs to the prologue or an epilogue. */
  TRAIT_MAY_TRAP = 1 << 7,
  TRAIT_STAYS_IN_BLOCK = 1 << 8, /* It may set sticky status bits, or a fixed register. */
  TRAIT_FIXED_NAMES = 1 << 9,    /* Its registers cannot be renamed. */
  TRAIT_READS_POOL = 1 << 10,    /* A constant among its effects is loaded from the pool. */
  TRAIT_MOVES_FRAME = 1 << 11,   /* It writes the base of the spill slots, and so each of them. */
};

/* An access to `bytes` bytes at `base + index + offset`. `base` is NO_REGISTER if the address has
 * another form, and `bytes` 0 if it is not known what is touched. */
struct access {
  bool stores;
  unsigned bytes;
  reg_id base, index;
  int64_t offset;
  void *origin; /* The compiler's MEM. */
};

struct insn {
  struct block *block; /* Null for an insn that is proposed or removed. */
  struct insn *previous, *next;
  unsigned id; /* Unique in the graph, and below its insn_count. */

  /* An opaque insn has no effects. It may read and write any memory, trap or jump; it depends on
   * every bit of what it reads; and no edit may change or remove it. Only an edit that does nothing
   * but move insns and rename registers goes by its traits and accesses. */
  bool opaque;
  bool is_call;
  bool ends_block; /* Nothing can follow it in its block. */
  /* Its one set would give the sign extension of a word, were it computed at 64 bits from operands
   * so extended. Of a lifted insn that is taken on trust; an edit must keep it true. */
  bool never_overflows;
  unsigned traits;
  struct access *accesses;
  unsigned access_count;
  /* Set while an edit is built, in a copy of an insn that it moves or renames. Their reads, and
   * their writes, correspond by index. */
  struct insn *copy_of;
  /* In an added insn: one that the edit removes, whose result this one gives there or sooner. */
  const struct insn *stands_for;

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
  uint64_t word_reads; /* A bit for each read by an opaque insn that takes only the low 32 bits. */
  /* Hard registers that it may write although its RTL does not say so. The analyses turn these into
   * reads, writes and clobbers. */
  uint64_t hidden_writes;
  struct abi_extension *abi_extensions;
  unsigned abi_extension_count;

  const struct assembly *assembly; /* Set in a proposed insn, and in others by select_assembly. */
  /* The compiler's insn. Null for those that stand for the entry, the exit and the unwinder, and in
   * a proposed one until it is built. */
  void *origin;
  int pattern; /* The compiler's number for its pattern; negative if it has none. */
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

/* The blocks of all the cycles through a header that stay behind it in reverse postorder. */
struct flow_loop {
  struct block *header;
  struct flow_loop *parent;
  struct flow_edge **entries; /* All enter the header, unless the loop is irreducible. */
  unsigned entry_count;
};

struct block {
  unsigned index; /* Its place in reverse postorder. */
  struct insn *first, *last;
  struct flow_edge **predecessors, **successors;
  unsigned predecessor_count, successor_count;
  double frequency; /* Executions for each call of the function; above 0. */
  /* The innermost loop that has it, and its nearest dominator; either may be null. Removing an edge
   * leaves both true, if no longer the tightest. */
  struct flow_loop *loop;
  struct block *dominator;
  /* After allocation: the hard registers that neither the caller nor the unwinder wants, wherever
   * they are dead in this block. */
  uint64_t writable_registers;
  bool for_size;    /* Bytes matter here more than time. */
  unsigned version; /* Grows whenever an edit changes the block. */
  bool is_touched;  /* These two sum up those of its insns. */
  uint8_t swept;
  void *origin; /* Null for the block that stands between computed jumps and their labels. */
  struct block_facts *facts;
};

enum stage {
  STAGE_EARLY, /* Before register allocation. */
  STAGE_LATE,  /* After it: hard registers only, and asm forms are allowed. */
};

struct graph {
  /* What an attempt at an edit takes from the first is given back unless it commits. Whatever must
   * outlive a failed attempt comes from the second. */
  struct arena *arena, *lasting;
  enum stage stage;
  unsigned word_width; /* 32 or 64. */
  bool is_big_endian;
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
  bool may_change_edges;
  bool expands_loads; /* A later pass may put code that overwrites the flags behind a load. */
  bool is_hot;        /* By its profile, or its attribute. */
  /* Registers are allocated, and the prologue is yet to be made. It may then save each register on
   * its own, just where that is used. */
  bool awaits_prologue, saves_separately;
  reg_id stack_pointer;
  reg_id result_flags;     /* The flags that arithmetic sets; NO_REGISTER if they are reserved. */
  uint64_t base_registers; /* Those that can hold an address, a bit for each. */
  /* The modes of those flags, if they order a result against zero and if they only tell whether it
   * is zero; and the narrowest result that they judge. */
  unsigned ordered_result_mode, zero_result_mode, narrowest_result;
  unsigned allocatable_count; /* Of the general registers. */
  uint64_t general_registers; /* The hard ones of that kind, a bit for each. */
  uint64_t scratch_registers; /* Hard registers that need no saving, a bit for each. */
};

/* Building. The graph starts with HARD_REGISTER_LIMIT unused registers, and lives in `arena`. */
struct graph *graph_create(struct arena *arena, enum stage stage, unsigned word_width);
reg_id graph_add_register(struct graph *graph, enum register_kind kind, unsigned width);
struct block *graph_add_block(struct graph *graph, double frequency);
struct flow_edge *graph_add_edge(struct graph *graph, struct block *from, struct block *to,
                                 enum edge_kind kind);
/* Sorts the blocks into reverse postorder, drops those that the first does not reach, and finds the
 * chains, dominators and loops. */
void graph_order_blocks(struct graph *graph);
void graph_find_dominators(const struct graph *graph);
void graph_find_loops(const struct graph *graph);
/* A block that loses its last way in loses its ways out too. */
void graph_remove_edge(struct graph *graph, struct flow_edge *edge);

/* New insns, in no block yet. */
struct insn *insn_create(struct graph *graph, const struct effect *effects, unsigned count);
struct insn *insn_create_opaque(struct graph *graph);
/* A copy, which an edit may put elsewhere and rename. */
struct insn *insn_copy(struct graph *graph, struct insn *insn);
/* Makes a copy read, or write, `to` where the insn that it copies has `from`. */
void insn_rename(struct graph *graph, struct insn *copy, reg_id from, reg_id to, bool in_writes);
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

/* Its reads, and then its writes. */
static inline reg_id insn_register(const struct insn *insn, unsigned index) {
  return index < insn->read_count ? insn->reads[index] : insn->writes[index - insn->read_count];
}

static inline bool insn_reads(const struct insn *insn, reg_id reg) {
  return register_index(insn->reads, insn->read_count, reg) < insn->read_count;
}

static inline bool insn_writes(const struct insn *insn, reg_id reg) {
  return register_index(insn->writes, insn->write_count, reg) < insn->write_count ||
         (register_is_hard(reg) && insn->call_clobbers >> reg & 1);
}

/* A bit for each. */
static inline uint64_t hard_registers_of(const reg_id *regs, unsigned count) {
  uint64_t found = 0;
  for (unsigned i = 0; i < count; i++)
    found |= register_is_hard(regs[i]) ? UINT64_C(1) << regs[i] : 0;
  return found;
}

static inline uint64_t insn_hard_writes(const struct insn *insn) {
  return insn->call_clobbers | hard_registers_of(insn->writes, insn->write_count);
}

/* How much of its read number `index` an opaque insn depends on. */
static inline unsigned opaque_read_width(const struct graph *graph, const struct insn *insn,
                                         unsigned index) {
  return index < 64 && insn->word_reads >> index & 1 ? 32
                                                     : graph->registers[insn->reads[index]].width;
}

/* The EFFECT_SET of `reg`, or null. */
const struct effect *insn_set_of(const struct insn *insn, reg_id reg);
/* The same, or else the store to the spill slot `reg`. */
const struct effect *insn_definition_of(const struct insn *insn, reg_id reg);
/* The insn's one effect that is not a clobber, if that is an EFFECT_SET; or null. */
const struct effect *insn_single_set(const struct insn *insn);
/* The register that `insn` does nothing but copy, at some width; or NO_REGISTER. */
reg_id insn_copy_source(const struct insn *insn);
/* The insn's one effect, if that copies a register or a spill slot to either; or null. */
const struct effect *insn_move(const struct insn *insn);
bool insn_has_effect(const struct insn *insn, enum effect_kind kind);
/* Whether it is frame code that fills registers from memory, or from those of another bank. */
bool insn_restores(const struct graph *graph, const struct insn *insn);
/* Whether it stores to a spill slot, and to nothing else. */
bool insn_spills(const struct insn *insn);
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
static inline bool block_heads_loop(const struct block *block) {
  return block->loop && block->loop->header == block;
}

static inline bool block_is_reachable(const struct block *block) {
  return !block->index || block->predecessor_count;
}

/* Null if no insn of the block writes `reg`. */
struct insn *block_last_writer(const struct block *block, reg_id reg);

static inline bool block_writes_register(const struct block *block, reg_id reg) {
  return block_last_writer(block, reg);
}

static inline bool loop_contains(const struct flow_loop *loop, const struct block *block) {
  const struct flow_loop *inner = block->loop;
  while (inner && inner != loop)
    inner = inner->parent;
  return inner;
}

void insn_print(FILE *out, const struct insn *insn);
void graph_print(FILE *out, const struct graph *graph);

#endif
