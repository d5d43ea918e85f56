#include "gcc/bit-passes.h"

void run_bit_passes(const pass_context &) {}
