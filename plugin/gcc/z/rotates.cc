#include "gcc/propose-rotate.h"

/* The records take z10 for granted, which brought the rotates that select bits. */
bool target_has_rotate(const desc_insn *record) {
  if (!record->facility)
    return TARGET_Z10;
  return TARGET_ZEC12 && strcmp(record->facility, "MiscellaneousExtensions") == 0;
}
