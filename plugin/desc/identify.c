/* Finds the instruction that a line of assembly names, and checks its numbers. */
#include "desc/line.h"
#include "desc/store.h"
#include "support/bits.h"

struct span {
  const char *at, *end;
};

/* An operand as it is written. */
struct written {
  int64_t value;
  bool is_known; /* A number or a register, not a symbol. */
  bool is_register;
  bool is_impossible; /* An alias cannot express it. */
  unsigned parts;     /* In its parentheses. */
  int base, index;
};

static bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }

static const char *skip_blanks(const char *at, const char *end) {
  while (at < end && is_blank(*at))
    at++;
  return at;
}

/* Numbers joined by + and -, as GCC's templates print them. */
static bool parse_sum(struct span span, int64_t *value) {
  uint64_t sum = 0;
  const char *at = skip_blanks(span.at, span.end);
  do {
    bool is_negative = false;
    for (; at < span.end && (*at == '+' || *at == '-'); at = skip_blanks(at + 1, span.end))
      is_negative ^= *at == '-';
    int64_t term = 0;
    if (at >= span.end || !scan_number(&at, &term))
      return false;
    sum += is_negative ? -(uint64_t)term : (uint64_t)term;
    at = skip_blanks(at, span.end);
  } while (at < span.end && (*at == '+' || *at == '-'));
  *value = (int64_t)sum;
  return at == span.end;
}

static struct written parse_value(struct span span) {
  struct written operand = {.base = -1, .index = -1};
  span.at = skip_blanks(span.at, span.end);
  operand.is_register = span.at < span.end && *span.at == '%';
  while (operand.is_register && span.at < span.end && !is_digit(*span.at))
    span.at++;
  operand.is_known = parse_sum(span, &operand.value);
  return operand;
}

static int parse_part(struct span span) {
  const struct written part = parse_value(span);
  return part.is_known && part.value >= 0 && part.value <= INT16_MAX ? (int)part.value : -1;
}

static struct written parse_operand(struct span span) {
  while (span.end > span.at && is_blank(span.end[-1]))
    span.end--;
  const char *open =
      span.end > span.at && span.end[-1] == ')' ? memrchr(span.at, '(', span.end - span.at) : NULL;
  if (!open)
    return parse_value(span);
  const char *comma = memchr(open, ',', span.end - open);
  const int base = parse_part((struct span){(comma ? comma : open) + 1, span.end - 1});
  if (base < 0)
    return parse_value(span); /* The parentheses belong to a symbol. */
  struct written operand = parse_value((struct span){span.at, open});
  operand.parts = comma ? 2 : 1;
  operand.base = base;
  operand.index = comma ? parse_part((struct span){open + 1, comma}) : -1;
  return operand;
}

/* The count, which is past the limit if there are too many. */
static unsigned parse_operands(struct span span, struct written *operands) {
  if (skip_blanks(span.at, span.end) == span.end)
    return 0;
  unsigned count = 0;
  int depth = 0;
  for (const char *at = span.at; count < DESC_MAX_OPERANDS; at++) {
    if (at == span.end || (*at == ',' && depth <= 0)) {
      operands[count++] = parse_operand((struct span){span.at, at});
      if (at == span.end)
        return count;
      span.at = at + 1;
    }
    depth += (*at == '(') - (*at == ')');
  }
  return DESC_MAX_OPERANDS + 1;
}

/* Bit 0 is the word's most significant. */
static struct written mask_edge(struct written mask, enum formula_function edge) {
  const uint32_t ones = (uint32_t)mask.value;
  const uint32_t begins = ones & ~(uint32_t)rotate_left(ones, 31, 32);
  const uint32_t ends = ones & ~(uint32_t)rotate_left(ones, 1, 32);
  mask.is_impossible = mask.is_known && ones != UINT32_MAX && population(begins) != 1;
  if (ones == UINT32_MAX)
    mask.value = edge == FORMULA_MASK_BEGIN ? 0 : 31;
  else
    mask.value = 32 - (int)bit_length(edge == FORMULA_MASK_BEGIN ? begins : ends);
  return mask;
}

static struct written evaluate(const struct formula *formula, const struct written *operands) {
  struct written result = {.is_known = true, .base = -1, .index = -1};
  if (formula->term_count)
    result = operands[formula->operands[0]];
  if (formula->function == FORMULA_BASE)
    return (struct written){.value = result.base, .is_known = true, .base = -1, .index = -1};
  if (formula->function != FORMULA_SUM)
    return mask_edge(result, formula->function);
  uint64_t sum = (uint64_t)(int64_t)formula->constant;
  for (unsigned i = 0; i < formula->term_count; i++) {
    const struct written *term = &operands[formula->operands[i]];
    sum += (uint64_t)term->value * (uint64_t)(int64_t)formula->scales[i];
    result.is_known &= term->is_known;
  }
  result.value = (int64_t)(formula->modulus ? sum % formula->modulus : sum);
  return result;
}

/* An alias may take an address apart, so its pieces are let through. */
static bool has_shape(const struct written *operand, const struct desc_type *type, bool is_alias) {
  if (type->kind == DESC_ADDRESS)
    return operand->parts <= type->parts && !operand->is_register;
  if (type->kind == DESC_REGISTER)
    return !operand->parts;
  return is_alias || (!operand->parts && !operand->is_register);
}

static bool has_literals(const struct form *form, const struct written *operands) {
  for (unsigned i = 0; i < form->operand_count; i++)
    if (form->literals >> i & 1 &&
        (!operands[i].is_known || operands[i].value != form->literal_values[i]))
      return false;
  return true;
}

static struct desc_match match_form(const struct form *form, const struct written *operands) {
  const struct desc_insn *insn = &form->target->insn;
  struct desc_match match = {.fits = true, .base = -1, .index = -1};
  for (unsigned i = 0; i < insn->operand_count; i++) {
    const struct desc_type *type = insn->operands[i].type;
    const struct written operand =
        form->arguments ? evaluate(&form->arguments[i], operands) : operands[i];
    if (!has_shape(&operand, type, form->arguments != NULL))
      return (struct desc_match){.base = -1, .index = -1};
    if (operand.is_known) {
      match.known |= 1U << i;
      match.values[i] = operand.value;
      match.fits &= !operand.is_impossible && desc_type_holds(type, operand.value);
    }
    if (type->kind == DESC_ADDRESS && match.base < 0) {
      match.base = operand.base;
      match.index = operand.index;
    }
  }
  match.insn = insn;
  return match;
}

struct desc_match desc_identify(const struct desc *desc, const char *text) {
  const char *const end = text + strcspn(text, "\n;#");
  const char *const mnemonic = skip_blanks(text, end);
  const char *after = mnemonic;
  while (after < end && !is_blank(*after))
    after++;
  const bool has_hint = after > mnemonic && (after[-1] == '+' || after[-1] == '-');
  const struct symbol *symbol = desc_symbol(desc, mnemonic, after - mnemonic - has_hint);

  struct written operands[DESC_MAX_OPERANDS] = {0};
  const unsigned count = parse_operands((struct span){after, end}, operands);
  struct desc_match best = {.base = -1, .index = -1};
  for (const struct form *form = symbol ? symbol->forms : NULL; form; form = form->next) {
    if (form->operand_count != count || form->target->is_removed || !has_literals(form, operands))
      continue;
    if (best.fits && !form->literals) /* Only an alias for these very numbers can beat it. */
      continue;
    const struct desc_match match = match_form(form, operands);
    if (match.fits && form->literals)
      return match;
    if (match.fits || !best.insn)
      best = match;
  }
  return best;
}
