/* Expressions: RTL copied operator for operator. They are immutable and may be shared.
 *
 * Every value is an integer of 1 to 64 bits, and arithmetic wraps. An operand has the width of
 * its parent unless a comment below says otherwise. */
#ifndef ISAOPT_IR_EXPR_H
#define ISAOPT_IR_EXPR_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

struct arena;

/* An index into the graph's registers. Those below HARD_REGISTER_LIMIT are the machine's own. */
typedef uint32_t reg_id;
enum { HARD_REGISTER_LIMIT = 64, EXPR_MAX_OPERANDS = 3 };
#define NO_REGISTER UINT32_MAX

enum expr_code {
  EXPR_CONST, /* `value`, zero above the width. */
  EXPR_REG,   /* The low bits of `reg`. */
  /* What memory holds at the address, which has any width. If `reg` is not 0, that is the low bits
   * of that spill slot. */
  EXPR_MEM,
  EXPR_OTHER, /* An unknown pure function, named by `value`, of operands of any width. */

  EXPR_NEG,
  EXPR_NOT,
  EXPR_ABS,
  EXPR_BSWAP,
  /* The four counts take an operand of any width. Of 0, CLZ and CTZ are unspecified, unless `size`
   * is that width, which is then the count. */
  EXPR_CLZ,
  EXPR_CTZ,
  EXPR_POPCOUNT,
  EXPR_PARITY,
  EXPR_ZERO_EXTEND, /* Of a narrower operand. */
  EXPR_SIGN_EXTEND,
  EXPR_TRUNCATE, /* The low bits of a wider operand. */

  EXPR_PLUS,
  EXPR_MINUS,
  EXPR_MULT,
  EXPR_DIV, /* Division by 0, and its overflow, are unspecified. */
  EXPR_UDIV,
  EXPR_MOD,
  EXPR_UMOD,
  EXPR_AND,
  EXPR_IOR,
  EXPR_XOR,
  EXPR_ASHIFT, /* A count has any width. A shift by the width or more is unspecified. */
  EXPR_LSHIFTRT,
  EXPR_ASHIFTRT,
  EXPR_ROTATE, /* Left, by the count modulo the width. */

  EXPR_ZERO_EXTRACT, /* `size` bits from bit `position` up, of an operand of any width. */
  EXPR_SIGN_EXTRACT,
  EXPR_INSERT, /* Operand 0, with that field replaced by the low bits of operand 1 (any width). */
  EXPR_IF_THEN_ELSE, /* Operand 0 is a condition. */

  /* Flags in `flag_mode` that relate two integers of one width. */
  EXPR_COMPARE,

  /* Conditions: 1 or 0, at any width. The operands are two integers of one width, or else a flags
   * register and the constant 0, which asks the same of the two integers that were compared. */
  EXPR_EQ,
  EXPR_NE,
  EXPR_LT,
  EXPR_GE,
  EXPR_GT,
  EXPR_LE,
  EXPR_LTU,
  EXPR_GEU,
  EXPR_GTU,
  EXPR_LEU,
};

/* Names of EXPR_OTHER for a pseudo of two words. Its register holds a token, which only these three
 * make or read. */
enum { OTHER_PAIR = 1 << 30, OTHER_LOW_WORD, OTHER_HIGH_WORD };

/* The `size` of a MEM: whether its address is also left in its base, and how RTL says so. */
enum { UPDATE_NONE, UPDATE_BY_WIDTH, UPDATE_BY_SUM };

struct expr {
  enum expr_code code;
  uint8_t width; /* 64 for flags. */
  uint8_t operand_count;
  uint8_t flag_mode; /* For flags, an index into the graph's flag modes; 0 for an integer. */
  uint8_t position, size;
  reg_id reg;
  uint64_t value;
  const struct expr *operand[EXPR_MAX_OPERANDS];
  void *origin; /* The compiler's own node, which it needs to write a MEM or an OTHER back. */
};

static inline bool expr_is_condition(enum expr_code code) { return code >= EXPR_EQ; }

static inline bool expr_is_slot(const struct expr *expr) {
  return expr->code == EXPR_MEM && expr->reg;
}

/* The register or the spill slot that it names, or NO_REGISTER. */
static inline reg_id expr_location(const struct expr *expr) {
  return expr->code == EXPR_REG || expr_is_slot(expr) ? expr->reg : NO_REGISTER;
}

/* Sets of conditions hold this bit for each member. */
static inline unsigned condition_bit(enum expr_code code) { return 1U << (code - EXPR_EQ); }
enum {
  CONDITIONS_EQUALITY = 0x3,
  CONDITIONS_SIGNED = CONDITIONS_EQUALITY | 0xf << (EXPR_LT - EXPR_EQ),
  CONDITIONS_UNSIGNED = CONDITIONS_EQUALITY | 0xf << (EXPR_LTU - EXPR_EQ),
};

/* The condition that is true where `code` is false. */
enum expr_code condition_reversed(enum expr_code code);
/* The condition that says of (b, a) what `code` says of (a, b). */
enum expr_code condition_swapped(enum expr_code code);

const struct expr *expr_const(struct arena *arena, unsigned width, uint64_t value);
const struct expr *expr_reg(struct arena *arena, unsigned width, reg_id reg);
const struct expr *expr_flags(struct arena *arena, unsigned flag_mode, reg_id reg);
const struct expr *expr_unary(struct arena *arena, enum expr_code code, unsigned width,
                              const struct expr *operand);
struct expr *expr_binary(struct arena *arena, enum expr_code code, unsigned width,
                         const struct expr *left, const struct expr *right);
/* Likewise, with the operands of a commutative operator in RTL's order: the more complex first. */
const struct expr *expr_commuted(struct arena *arena, enum expr_code code, unsigned width,
                                 const struct expr *left, const struct expr *right);
const struct expr *expr_compare(struct arena *arena, unsigned flag_mode, const struct expr *left,
                                const struct expr *right);
const struct expr *expr_choice(struct arena *arena, const struct expr *condition,
                               const struct expr *if_true, const struct expr *if_false);
/* `operand` extended to `width` bits: itself if it has that width, and folded if a constant. */
const struct expr *expr_extend(struct arena *arena, bool is_signed, unsigned width,
                               const struct expr *operand);
/* For a proposed insn alone: another access, which begins `offset` bytes into `memory` and may run
 * past its end. `address` is that of `memory`. */
const struct expr *expr_reshaped(struct arena *arena, const struct expr *memory,
                                 const struct expr *address, unsigned offset, unsigned width);
static inline bool expr_is_reshaped(const struct expr *expr) {
  return expr->code == EXPR_MEM && expr->value;
}
const struct expr *expr_pair(struct arena *arena, const struct expr *low, const struct expr *high);
const struct expr *expr_word_of(struct arena *arena, const struct expr *pair, bool is_high);
static inline bool expr_is_pair(const struct expr *expr) {
  return expr->code == EXPR_OTHER && expr->value == OTHER_PAIR;
}
static inline bool expr_is_word_of_pair(const struct expr *expr) {
  return expr->code == EXPR_OTHER && expr->value > OTHER_PAIR;
}
/* `expr + constant`, in RTL's form. */
const struct expr *expr_plus(struct arena *arena, const struct expr *expr, uint64_t constant);
/* Nodes to change before their first use. */
struct expr *expr_node(struct arena *arena, enum expr_code code, unsigned width);
struct expr *expr_copy(struct arena *arena, const struct expr *expr);

bool expr_equal(const struct expr *a, const struct expr *b);
bool expr_reads(const struct expr *expr, reg_id reg);
bool expr_contains(const struct expr *expr, enum expr_code code);

/* Whether it reads memory other than spill slots. */
bool expr_loads(const struct expr *expr);

/* `expr` reading the register `to` wherever it read the register or spill slot `from`. */
const struct expr *expr_rename(struct arena *arena, const struct expr *expr, reg_id from,
                               reg_id to);

void expr_print(FILE *out, const struct expr *expr);

#endif
