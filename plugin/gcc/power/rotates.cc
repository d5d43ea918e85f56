#include "gcc/propose-rotate.h"

/* Every CPU has all those that fit its word. */
bool target_has_rotate(const desc_insn *record) { return !record->facility; }
