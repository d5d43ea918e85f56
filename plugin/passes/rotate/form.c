#include "passes/rotate/form.h"

#include "support/bits.h"

enum expr_code combine_code(enum desc_combine combine) {
  switch (combine) {
  case DESC_COMBINE_AND:
    return EXPR_AND;
  case DESC_COMBINE_XOR:
    return EXPR_XOR;
  default:
    return EXPR_IOR;
  }
}

uint64_t run_between(unsigned low, unsigned high) {
  return rotate_left(low_mask(((high - low) & 63) + 1), low, 64);
}

uint64_t run_lows(uint64_t mask) { return mask & ~rotate_left(mask, 1, 64); }

uint64_t run_highs(uint64_t mask) { return mask & ~rotate_left(mask, 63, 64); }

/* How far the nearest member of `set` is at or above, or at or below, `from`. 64 if it is empty. */
static unsigned distance_up(uint64_t set, unsigned from) {
  return trailing_zeros(rotate_left(set, 64 - from, 64));
}

static unsigned distance_down(uint64_t set, unsigned from) {
  return 64 - bit_length(rotate_left(set, 63 - from, 64));
}

uint64_t run_around(uint64_t mask, unsigned position) {
  if (mask == UINT64_MAX)
    return mask;
  return run_between((position - distance_down(~mask, position) + 1) & 63,
                     (position + distance_up(~mask, position) - 1) & 63);
}

static uint64_t lows_at(const struct form *form, unsigned amount) {
  if (!(form->amounts & single_bit(amount)))
    return 0;
  return form->low_is_amount ? single_bit(amount) : form->lows;
}

/* The shortest mask that holds `needed` and leaves out part of the gap below bit `low`; or 0. */
static uint64_t cover_from(const struct form *form, uint64_t lows, uint64_t needed, unsigned low) {
  const unsigned gap = distance_down(needed, (low - 1) & 63);
  const unsigned high = (low - 1 - gap) & 63;
  const unsigned below = distance_down(lows, low);
  const unsigned above = distance_up(form->highs, high);
  return below + above < gap ? run_between((low - below) & 63, (high + above) & 63) : 0;
}

static bool has_whole_mask(const struct form *form, uint64_t lows) {
  return lows & rotate_left(form->highs, 1, 64);
}

unsigned form_covers(const struct form *form, unsigned amount, uint64_t needed,
                     uint64_t masks[MAX_COVERS]) {
  const uint64_t lows = lows_at(form, amount);
  unsigned count = 0;
  for (uint64_t starts = run_lows(needed); starts && count < MAX_COVERS; starts &= starts - 1) {
    masks[count] = cover_from(form, lows, needed, trailing_zeros(starts));
    count += masks[count] != 0;
  }
  if (!count && has_whole_mask(form, lows))
    masks[count++] = UINT64_MAX;
  return count;
}

uint64_t form_fit(const struct form *form, unsigned amount, uint64_t needed, uint64_t allowed) {
  const uint64_t lows = lows_at(form, amount);
  if (!lows || (needed & ~allowed))
    return 0;
  if (allowed != UINT64_MAX) {
    /* Every gap but the one that holds a forbidden bit would have to be filled. */
    const unsigned forbidden = trailing_zeros(~allowed);
    const uint64_t mask =
        cover_from(form, lows, needed, (forbidden + distance_up(needed, forbidden)) & 63);
    return mask & ~allowed ? 0 : mask;
  }
  uint64_t masks[MAX_COVERS];
  return form_covers(form, amount, needed, masks) ? masks[0] : 0;
}

uint64_t form_largest(const struct form *form, unsigned amount, uint64_t run) {
  const unsigned low = trailing_zeros(run_lows(run));
  const unsigned high = trailing_zeros(run_highs(run));
  const unsigned up = distance_up(lows_at(form, amount), low);
  const unsigned down = distance_down(form->highs, high);
  return up + down < population(run) ? run_between((low + up) & 63, (high - down) & 63) : 0;
}

static enum desc_operand_kind kind_of(struct spelling spelling, const struct desc_term *term) {
  return term->operand < 0 ? DESC_IMMEDIATE : spelling.insn->operands[term->operand].type->kind;
}

/* Gives the term's operand the number `choice`, with the bits that select the meaning. */
static bool choose(struct spelling spelling, const struct desc_term *term, unsigned choice,
                   struct desc_inputs *inputs) {
  if (term->operand < 0)
    return true;
  uint64_t value = choice;
  if (spelling.meaning->when.mask && spelling.meaning->when.operand == term->operand)
    value = (value & ~spelling.meaning->when.mask) | spelling.meaning->when.value;
  inputs->operands[term->operand] = value;
  return desc_type_holds(spelling.insn->operands[term->operand].type, (int64_t)value);
}

/* The values that a term can take, a bit for each. */
static uint64_t values_of(struct spelling spelling, const struct desc_term *term, bool is_edge) {
  struct desc_inputs inputs = {0};
  uint64_t values = 0;
  for (unsigned choice = 0; choice < (term->operand < 0 ? 1 : 64); choice++)
    if (choose(spelling, term, choice, &inputs)) {
      const unsigned value = desc_term_value(term, &inputs) & 63;
      values |= single_bit(is_edge ? 63 - value : value);
    }
  return values;
}

static bool solve_term(struct spelling spelling, const struct desc_term *term, unsigned wanted,
                       struct desc_inputs *inputs) {
  for (unsigned choice = 0; choice < 64; choice++)
    if (choose(spelling, term, choice, inputs) && (desc_term_value(term, inputs) & 63) == wanted)
      return true;
  return false;
}

static bool end_follows_amount(const struct desc_meaning *meaning) {
  return meaning->end.operand >= 0 && meaning->end.operand == meaning->b.operand;
}

static bool encode_run(struct spelling spelling, unsigned low, unsigned high,
                       struct desc_inputs *inputs) {
  const struct desc_meaning *meaning = spelling.meaning;
  const bool has_low = end_follows_amount(meaning)
                           ? (desc_term_value(&meaning->end, inputs) & 63) == 63 - low
                           : solve_term(spelling, &meaning->end, 63 - low, inputs);
  return has_low && solve_term(spelling, &meaning->begin, 63 - high, inputs);
}

bool spelling_encode(struct spelling spelling, unsigned amount, uint64_t mask,
                     struct desc_inputs *inputs) {
  if (!solve_term(spelling, &spelling.meaning->b, amount, inputs))
    return false;
  if (mask != UINT64_MAX)
    return encode_run(spelling, trailing_zeros(run_lows(mask)), trailing_zeros(run_highs(mask)),
                      inputs);
  for (unsigned low = 0; low < 64; low++)
    if (encode_run(spelling, low, (low - 1) & 63, inputs))
      return true;
  return false;
}

static bool same_shape(const struct form *a, const struct form *b) {
  return a->width == b->width && a->combine == b->combine && a->defined == b->defined &&
         a->amounts == b->amounts && a->lows == b->lows && a->highs == b->highs &&
         a->low_is_amount == b->low_is_amount;
}

static void add_form(struct forms *forms, struct form form, struct spelling spelling) {
  unsigned index = 0;
  while (index < forms->count && !same_shape(&forms->items[index], &form))
    index++;
  if (index == MAX_FORMS)
    return;
  if (index == forms->count)
    forms->items[forms->count++] = form;
  struct form *known = &forms->items[index];
  if (known->spelling_count < MAX_SPELLINGS)
    known->spellings[known->spelling_count++] = spelling;
}

static void add_spelling(struct forms *forms, struct spelling spelling) {
  const struct desc_meaning *meaning = spelling.meaning;
  struct form form = {
      .width = meaning->width,
      .combine = meaning->combine,
      .defined = meaning->written,
      .lows = values_of(spelling, &meaning->end, true),
      .highs = values_of(spelling, &meaning->begin, true),
      .low_is_amount = end_follows_amount(meaning),
  };
  form.amounts = values_of(spelling, &meaning->b, false) & low_mask(form.width);
  if (kind_of(spelling, &meaning->b) != DESC_REGISTER)
    add_form(forms, form, spelling);
}

/* Forms that write half a register are left out, but for the rotate of a word. */
static bool is_usable(const struct desc_meaning *meaning, unsigned word_width) {
  return meaning->operation == DESC_OP_ROTATE && meaning->a.operand >= 0 &&
         meaning->destination >= 0 && (meaning->width == 32 || meaning->width == word_width) &&
         (meaning->written == UINT64_MAX || meaning->written == low_mask(meaning->width));
}

void forms_read(struct forms *forms, const struct desc *desc, unsigned word_width) {
  forms->count = 0;
  const size_t count = desc_insn_count(desc);
  for (size_t i = 0; i < count; i++) {
    const struct desc_insn *insn = desc_insn_at(desc, i);
    for (const struct desc_meaning *meaning = insn->meaning; meaning; meaning = meaning->next)
      if (!insn->plain_form && is_usable(meaning, word_width))
        add_spelling(forms, (struct spelling){insn, meaning});
  }
}
