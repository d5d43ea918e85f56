/* Takes a value from the register that still holds it, on every way there.
 *
 *   before:  lwz  r9,8(r3)           after:  lwz  r9,8(r3)
 *            beq  out                        beq  out
 *            lwz  r10,8(r3)                  addi r4,r9,1
 *            addi r4,r10,1
 *
 * Safe when no way writes the holder or an input; and for a load, when none has an opaque insn or a
 * store that is not seen to miss. It waits for allocation, so that no value is spilt for it. */
#include "analysis/uses.h"
#include "edit/readers.h"
#include "passes/extend/copies.h"
#include "passes/memory/access.h"
#include "support/bits.h"

enum { SEARCH_BUDGET = 40, REGION_LIMIT = 8 };

struct search {
  const struct graph *graph;
  const struct insn *repeater;
  const struct expr *value; /* For a load, without its extension. */
  uint64_t inputs;
  unsigned budget;
  bool is_extended_alike;
  struct block *region[REGION_LIMIT]; /* The holder must keep the value into these. */
  unsigned region_size;
};

static reg_id holder_after(struct search *search, const struct insn *insn) {
  const struct expr *whole = search->repeater->effects->value;
  for (const struct effect *each = insn->effects; each < insn->effects + insn->effect_count;
       each++) {
    const struct expr *value = each->value;
    if (each->kind == EFFECT_SET && expr_equal(value, whole))
      return each->target->reg;
    if (!value || search->value->code != EXPR_MEM)
      continue;
    if (value->code == EXPR_ZERO_EXTEND || value->code == EXPR_SIGN_EXTEND)
      value = value->operand[0];
    const bool stores = each->kind == EFFECT_STORE;
    const struct expr *holder = stores ? each->value : each->target;
    if (holder->code == EXPR_REG && expr_equal(stores ? each->target : value, search->value)) {
      search->is_extended_alike &= search->value == whole;
      return holder->reg;
    }
  }
  return NO_REGISTER;
}

static bool may_change_memory(const struct search *search, const struct insn *insn) {
  const struct access *load = search->repeater->accesses;
  for (const struct access *each = insn->accesses; each < insn->accesses + insn->access_count;
       each++)
    if (each->stores &&
        (load->base == NO_REGISTER || each->base != load->base || each->index != load->index ||
         (each->offset < load->offset + load->bytes && load->offset < each->offset + each->bytes)))
      return true;
  return insn->opaque;
}

/* `written` holds the registers that are written on the way on from `last`. */
static reg_id find_holder(struct search *search, struct block *block, const struct insn *last,
                          uint64_t written) {
  for (const struct insn *insn = last; insn; insn = insn->previous) {
    const uint64_t writes = insn_hard_writes(insn);
    if (!search->budget-- || writes & search->inputs || insn->is_call ||
        insn->traits & TRAIT_FRAME_CODE)
      return NO_REGISTER;
    const reg_id holder = holder_after(search, insn);
    if (holder != NO_REGISTER && !(written & single_bit(holder)) &&
        search->graph->registers[holder].kind == REGISTER_GENERAL)
      return holder;
    if (search->repeater->access_count && may_change_memory(search, insn))
      return NO_REGISTER;
    written |= writes;
  }
  if (!block_is_among(block, search->region, search->region_size)) {
    if (search->region_size == REGION_LIMIT)
      return NO_REGISTER;
    search->region[search->region_size++] = block;
  }
  reg_id common = NO_REGISTER;
  for (unsigned i = 0; i < block->predecessor_count; i++) {
    const struct flow_edge *edge = block->predecessors[i];
    const reg_id holder = edge->kind == EDGE_IRREGULAR || edge->from->index >= block->index
                              ? NO_REGISTER
                              : find_holder(search, edge->from, edge->from->last, written);
    if (holder == NO_REGISTER || (i && holder != common))
      return NO_REGISTER;
    common = holder;
  }
  return common;
}

static bool commit(struct editor *editor, struct edit *edit, const struct search *search,
                   reg_id holder) {
  struct arena *arena = editor->graph->arena;
  const struct expr *value =
      search->is_extended_alike ? search->repeater->effects->value : search->value;
  const struct expr *whole = expr_reg(arena, editor->graph->word_width, holder);
  for (unsigned i = 0; i < edit->invariant_count; i++)
    edit->failed |= block_is_among(edit->invariants[i].block, search->region, search->region_size);
  for (unsigned i = 0; i < search->region_size; i++) {
    relate_bits(edit, search->region[i], holder, whole,
                demand_at_entry(search->region[i], holder) | low_mask(value->width));
    edit_add_invariant(edit, search->region[i], expr_reg(arena, value->width, holder), value);
  }
  edit->keeps_values = true;
  return editor_commit(editor, edit,
                       search->repeater->access_count ? "memory.repeated-load"
                                                      : "memory.repeated-value");
}

static bool is_candidate(const struct graph *graph, struct insn *insn) {
  const struct effect *set = insn_single_set(insn);
  if (set != insn->effects || graph->registers[set->target->reg].kind != REGISTER_GENERAL ||
      insn->traits & TRAIT_FRAME_CODE ||
      (insn->access_count && !place_may_change_shape(loaded_place(insn))))
    return false;
  for (unsigned i = 0; i < insn->read_count; i++)
    if (!register_is_hard(insn->reads[i]) || graph->registers[insn->reads[i]].kind > REGISTER_FIXED)
      return false;
  return true;
}

static bool reuse(struct editor *editor, struct insn *insn) {
  struct graph *graph = editor->graph;
  if (!is_candidate(graph, insn))
    return false;
  const struct effect *set = insn->effects;
  struct search search = {graph,
                          insn,
                          insn->access_count ? loaded_place(insn).memory : set->value,
                          hard_registers_of(insn->reads, insn->read_count),
                          SEARCH_BUDGET,
                          .is_extended_alike = true};
  const reg_id holder = find_holder(&search, insn->block, insn->previous, 0);
  if (holder == NO_REGISTER)
    return false;
  struct edit edit = edit_begin(graph);
  if (search.is_extended_alike) {
    read_source_instead(editor, &edit, insn, holder);
    if (commit(editor, &edit, &search, holder))
      return true;
  }
  const unsigned held = search.is_extended_alike ? set->value->width : search.value->width;
  edit = edit_begin(graph);
  edit_replace(
      &edit, insn,
      editor_select_set(editor, set->target,
                        expr_extend(graph->arena, set->value->code == EXPR_SIGN_EXTEND,
                                    set->target->width, expr_reg(graph->arena, held, holder))));
  return insn->access_count && commit(editor, &edit, &search, holder);
}

const struct peephole memory_repeat = {
    .rewrites = {"memory.repeated-load", "memory.repeated-value"},
    .operators = ~(OPERATOR(REG) | OPERATOR(COMPARE) | OPERATOR(IF_THEN_ELSE) | ANY_CONDITION),
    .needs_allocation = true,
    .apply = reuse,
};
