/* What POWER and z differ in, as far as GCC shows it. power/ and z/ each define all of it. */
#ifndef ISAOPT_GCC_FAMILY_H
#define ISAOPT_GCC_FAMILY_H

#include "gcc/pass-context.h"

extern "C" {
#include "desc/desc.h"
#include "ir/graph.h"
}

/* The names of the descriptions for the current function. */
const char *family_isa();
const char *family_tuned_cpu();

bool family_is_supported();

/* Whether asking for the insn's template could leave a trace in the output. */
bool family_template_has_effects(rtx_insn *insn);

/* Whether the insn only stands for another instruction, which does no more than the insn says. */
bool family_is_placeholder(const rtx_insn *insn);

/* Whether a template prints something that GCC works out once for each function. */
bool family_template_needs_final(const char *text);

/* What to print for `x`, a part of an operand of `insn` that GCC gives its last form only just
 * before output; or null if `x` is no such part. */
rtx family_late_operand(rtx_insn *insn, rtx x);

/* Whether the machine restricts the current function's code in ways that RTL does not tell. */
bool family_restricts_code();

/* The code of a pattern whose length is always `bytes`, the size of some short branch. */
int family_code_of_length(int bytes);

/* The frame and argument pointers count as general. */
register_bank family_register_bank(unsigned regno);
/* Whether the current function's allocator could not have taken it, for a reason of this target's.
 */
bool family_is_reserved(unsigned regno);
/* Just before the prologue is made: has it save and restore the general registers with one insn
 * each way, if that is cheaper than what it would do. */
void family_save_together(const pass_context &context);
/* After the prologue is made: an edit writes the register, where the prologue has saved it. */
void family_keep_saved(unsigned regno);

/* Whether GCC recognises the insn, and would then print it wrongly or not at all. */
bool family_mishandles(rtx_insn *insn);
/* After allocation: mends what GCC gets wrong by itself, since any edit may have led it there.
 * Says whether there was anything. */
bool family_mend_function();
/* Whether a new constant may go into the literal pool. */
bool family_may_use_pool();

/* The flags that arithmetic sets or clobbers: CR0, or the condition code. */
unsigned family_result_flags();

/* Hard registers of one kind, each good for any operand, that may stand in for pseudos. */
array_slice<const unsigned> family_stand_ins(register_kind kind);

/* The flag modes, and GCC's mode for each. Entry 0 is not a mode. */
array_slice<const flag_mode> family_flag_modes();
machine_mode family_machine_mode(unsigned flag_mode);
/* The mode that describes the flags after `compare`, to which GCC gives `flag_mode`. It is another
 * where the instruction tells less than that mode promises. */
unsigned family_true_flag_mode(const_rtx compare, unsigned flag_mode);

/* If `x` is an unspec whose third operand is a vector with one element set to its first: which; or
 * else -1. */
int family_element_set(const_rtx x);

bool family_has_rotate(const desc_insn *record);
/* The instruction that does what `plain` does, on the same operands, and sets the flags; or null.
 */
const desc_insn *family_flag_setting_form(const desc *description, const desc_insn *plain);
/* Fills in what the graph says of results' flags, and of narrow instructions. */
void family_describe(graph *lifted);

#endif
