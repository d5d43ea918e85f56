/* One function as a graph, and the tables that lead from the graph back to its RTL. */
#ifndef ISAOPT_GCC_LIFTED_H
#define ISAOPT_GCC_LIFTED_H

#include "gcc/family.h"
#include "gcc/pass-context.h"

extern "C" {
#include "ir/host.h"
#include "support/arena.h"
#include "support/bits.h"
}

struct editor;
struct lineage;

struct constant_hash : nofree_ptr_hash<rtx_def> {
  static hashval_t hash(rtx constant) {
    inchash::hash state;
    inchash::add_rtx(constant, state);
    if (GET_CODE(constant) == LABEL_REF) /* GCC's hash is the same for all labels. */
      state.add_int(INSN_UID(label_ref_label(constant)));
    return state.end();
  }
  static bool equal(rtx a, rtx b) { return rtx_equal_p(a, b); }
};

struct lifted_function : host {
  explicit lifted_function(const pass_context &context) : host(), context(context) {}

  const pass_context context;
  struct graph *graph = nullptr;
  auto_vec<reg_id> register_of; /* By GCC's number: one more than the id, or 0 for none yet. */
  auto_vec<unsigned> regno_of;  /* By id. A widened pseudo has its new number here. */
  auto_vec<insn *> insn_of;     /* By uid. */
  auto_vec<block *> block_of;   /* By GCC's number: the first of its parts. */
  block **last_part_of = nullptr;
  hash_map<constant_hash, unsigned> symbols;
  /* A note marks the place of each lifted insn that has gone or moved, and is its origin. */
  hash_map<rtx_insn *, rtx> old_patterns;
  unsigned lifted_count = 0; /* The insns below this id are those that the function had. */
  bool has_lost_edges = false;

  static lifted_function &of(host *base) { return *static_cast<lifted_function *>(base); }
};

static inline rtx_insn *rtl_of(const insn *lifted) {
  return static_cast<rtx_insn *>(lifted->origin);
}

static inline bool is_two_words(machine_mode mode) { return mode == TImode && BITS_PER_WORD == 64; }

/* Only whole vector registers, so that a lane's width names the mode. */
static inline bool has_integer_lanes(machine_mode mode) {
  return GET_MODE_CLASS(mode) == MODE_VECTOR_INT && known_eq(GET_MODE_BITSIZE(mode), 128) &&
         GET_MODE_UNIT_BITSIZE(mode) <= BITS_PER_WORD;
}

/* lift.cc. The second fills `function.graph` from the current function. */
bool can_be_lifted();
void lift_function(lifted_function &function, arena *memory);
void bind_insn(lifted_function &function, insn *lifted, rtx_insn *rtl);
insn *lifted_insn(const lifted_function &function, const rtx_insn *rtl);
double probability_of(const_edge leaving);

/* lift-layout.cc: false if the function must keep its layout. */
bool lift_layout(lifted_function &function, code_layout &lifted);
/* Adds to GCC's group of changes that a conditional branch is taken where it was not. */
void stage_reversal(rtx_insn *branch);

/* lift-registers.cc */
void lift_hard_registers(lifted_function &function);
reg_id lift_register(lifted_function &function, unsigned regno);
/* Gives the id of a pseudo to the wider one that replaces it. */
void rebind_register(lifted_function &function, reg_id reg, unsigned regno);
/* -1 if it has none. */
int assembly_number(unsigned regno);

/* spill-slots.cc */
void lift_spill_slots(lifted_function &function);
struct slot_access {
  reg_id slot; /* Or NO_REGISTER. */
  bool is_low_part;
};
slot_access spill_slot_under(const_rtx mem);
/* Adds those that it accesses to its reads and writes; and all, if it moves the frame. */
void add_spill_slots(lifted_function &function, insn *opaque);

/* lift-pattern.cc: null if the pattern is not understood. */
insn *lift_pattern(lifted_function &function, rtx pattern);

/* lift-opaque.cc */
insn *lift_opaque(lifted_function &function, rtx_insn *rtl);
bool accesses_may_alias(host *base, const struct access *earlier, const struct access *later);

/* abi-extensions.cc: what the ABI says of the arguments at the entry, and of calls. */
void note_extended_arguments(lifted_function &function, insn *entry);
void note_call_extensions(lifted_function &function, insn *call);
/* For the function's callers: after the last peepholes, and after the last edit. */
void record_result(lifted_function &function, editor *core);
void record_arguments(lifted_function &function, editor *core);

/* no-overflow.cc, just after expansion. The first gives the marked statements' insns their
 * locations back, and says whether there are any. */
bool find_index_arithmetic();
void note_index_arithmetic(lifted_function &function);

/* lower.cc: fresh RTL, operator for operator. Null if it cannot be written. */
rtx lower_expr(lifted_function &function, const expr *value);
rtx lower_effect(lifted_function &function, const effect &change);

/* build.cc. The origin of a built insn is detached: it is in no function. */
insn *build_insn(host *base, const effect *effects, unsigned count);
bool build_asm_insn(host *base, insn *lifted, const char *text);
bool build_renamed_insn(host *base, insn *copy);
rtx_insn *make_detached_insn(rtx pattern);
/* Whether GCC takes the insn as it stands. */
bool is_recognised(rtx_insn *rtl);

/* stand-ins.cc */
const char *print_lifted(host *base, const insn *lifted, printing *request);
uint64_t fingerprint_lifted(host *base, const insn *lifted);

/* widen-pseudo.cc. The pseudos that one edit sets at more than their width are replaced, wherever
 * they stand, by the low part of a new word-sized one. */
bool can_widen_pseudo(host *base, reg_id pseudo);
/* A copy of `x` in terms of the pseudos that now stand for its registers. */
rtx with_current_pseudos(lifted_function &function, rtx x);
bool mentions_retired_pseudo(const lifted_function &function, const_rtx x);
/* Makes each set of a low part of these newest pseudos go by way of a narrow one. */
void set_pseudos_whole(unsigned first_regno);

/* commit.cc */
bool commit_edit(lifted_function &function, const edit *change);
/* commit-layout.cc. A copied insn counts as the lifted insn that it copies. */
void commit_layout(lifted_function &function, const code_layout &old, const code_layout &next);

/* claims.cc: after the last edit, makes notes, subreg flags and debug bindings true again. */
void repair_claims(lifted_function &function, const lineage *history);

/* debug-fields.cc, once variables have been tracked. */
void spell_out_debug_fields();

/* recheck.cc: notes where flags are alive, for the last pass to hold later changes to. */
void note_live_flags(const lifted_function &function);

#endif
