#include "desc/words.h"

#include "desc/meaning.h"

#include <stddef.h>

const char *const desc_flags_words[] = {
    [DESC_FLAGS_UNTOUCHED] = "untouched",
    [DESC_FLAGS_UNKNOWN] = "unknown",
    [DESC_FLAGS_COMPARE_SIGNED] = "compare-signed",
    [DESC_FLAGS_COMPARE_UNSIGNED] = "compare-unsigned",
    [DESC_FLAGS_RESULT_SIGN] = "result-sign",
    [DESC_FLAGS_RESULT_OVERFLOW] = "result-overflow",
    [DESC_FLAGS_RESULT_ZERO] = "result-zero",
    [DESC_FLAGS_SELECTED_ZERO] = "selected-zero",
    [DESC_FLAGS_LOGICAL_ADD] = "logical-add",
    [DESC_FLAGS_LOGICAL_SUBTRACT] = "logical-subtract",
    [DESC_FLAGS_TEST_MASK] = "test-mask",
    [DESC_FLAGS_TEST_MASK_BYTE] = "test-mask-byte",
    NULL,
};

const char *const desc_property_words[] = {
    "loads", "stores", "branches", "calls", "reads-flags", "reads-carry", "sets-carry", NULL,
};

const char *const desc_place_words[] = {
    "r0",  "r1", "r2",  "range", "odd-partner", "cr1",  "cr",  "masked-cr",
    "ctr", "lr", "spr", "bo",    "first",       "base", "any", NULL,
};

const char *const desc_operation_words[] = {
    [DESC_OP_COPY] = "copy",
    [DESC_OP_EXTEND] = "extend",
    [DESC_OP_ROTATE] = "rotate",
    [DESC_OP_SHIFT_LEFT] = "shift-left",
    [DESC_OP_SHIFT_RIGHT] = "shift-right",
    [DESC_OP_SHIFT_RIGHT_SIGNED] = "shift-right-signed",
    [DESC_OP_AND] = "and",
    [DESC_OP_OR] = "or",
    [DESC_OP_XOR] = "xor",
    [DESC_OP_AND_NOT] = "and-not",
    [DESC_OP_OR_NOT] = "or-not",
    [DESC_OP_NAND] = "nand",
    [DESC_OP_NOR] = "nor",
    [DESC_OP_XNOR] = "xnor",
    [DESC_OP_ADD] = "add",
    [DESC_OP_SUBTRACT] = "subtract",
    [DESC_OP_MULTIPLY] = "multiply",
    [DESC_OP_COMPARE] = "compare",
    [DESC_OP_TRUNCATE] = "truncate",
    [DESC_OP_CONVERT] = "convert",
    [DESC_OP_RESIZE] = "resize",
    [DESC_OP_REINTERPRET] = "reinterpret",
    NULL,
};

const char *const desc_combine_words[] = {
    [DESC_COMBINE_ZERO] = "zero", [DESC_COMBINE_INSERT] = "insert", [DESC_COMBINE_OR] = "or",
    [DESC_COMBINE_XOR] = "xor",   [DESC_COMBINE_AND] = "and",       NULL,
};
