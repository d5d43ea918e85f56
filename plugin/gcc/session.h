/* What runs in each of the plugin's passes. */
#ifndef ISAOPT_GCC_SESSION_H
#define ISAOPT_GCC_SESSION_H

#include "gcc/pass-context.h"

/* abi-extensions.cc, on GIMPLE: RTL no longer knows the type that a direct call was made with. */
void find_miscalled_functions(const pass_context &context);

/* no-overflow.cc, on GIMPLE too. */
void mark_index_arithmetic(const pass_context &context);

/* session.cc. The late passes and the schedule share one graph, so no garbage may be collected
 * between them. */
void run_index_pass(const pass_context &context);
void run_early_passes(const pass_context &context);
void run_saves_pass(const pass_context &context);
void run_late_passes(const pass_context &context);
void run_schedule_pass(const pass_context &context);
void run_locations_pass(const pass_context &context);

/* spill-slots.cc */
void find_spill_slots(const pass_context &context);

/* padding.cc */
void trim_padding(const pass_context &context);

/* recheck.cc */
void recheck_live_flags(const pass_context &context);

#endif
