/* Remove a copy, by giving its source and its result one register.
 *
 *   before:  lr   r3,r9              after:  nrk  r4,r9,r8
 *            nr   r3,r8                      brct r4,loop
 *            lr   r4,r3
 *            brct r4,loop
 *
 * Either web moves to the other's register, and short webs that are in its way move to free ones;
 * or both move to a third. Safe when no value is then written over while it is alive. */
#include "passes/peephole.h"
#include "passes/registers/recolour.h"
#include "support/bits.h"

enum { BLOCK_LIMIT = 48 };

/* Moving other webs is worth the search only in a block that runs this often. */
static const double BUSY = 0.3;

static const char REWRITE[] = "registers.coalesced";

static bool recolour(struct editor *editor, const struct recolouring *moves, unsigned count) {
  struct edit edit = edit_recolouring(editor, moves, count);
  return editor_commit(editor, &edit, REWRITE);
}

/* A preserved register that the function's body never writes is worth more to a spilled value. */
static uint64_t kept_for_spills(struct editor *editor) {
  const struct graph *graph = editor->graph;
  uint64_t *used = editor_workspace(editor, REWRITE, sizeof *used);
  for (unsigned b = *used ? graph->block_count : 1; b < graph->block_count; b++)
    for (const struct insn *insn = graph->blocks[b]->first; insn; insn = insn->next)
      *used |= insn->traits & (TRAIT_FRAME_RELATED | TRAIT_FRAME_CODE) ? 0 : insn_hard_writes(insn);
  return ~(*used | graph->scratch_registers);
}

static bool has_value(const struct web *web, const struct block *block, const struct insn *writer) {
  if (writer)
    return web_member_of(web, writer) && web_member_of(web, writer)->writes;
  for (unsigned i = 0; i < web->blocks.count; i++)
    if (web->blocks.items[i] == block)
      return true;
  return false;
}

static bool move_and_evict(struct editor *editor, const struct insn *copy, const struct web *web) {
  struct web evicted[WEB_MAX_CLASHES];
  struct recolouring moves[MAX_RECOLOURED] = {{web, web->wanted}};
  unsigned count = 1;
  if (web->clash_count > WEB_MAX_CLASHES || (web->clash_count && copy->block->frequency < BUSY))
    return false;
  for (unsigned i = 0; i < web->clash_count; i++) {
    struct insn *clash = web->clashes[i];
    struct insn *writer =
        insn_writes(clash, web->wanted) ? clash : insn_writer_before(clash, web->wanted);
    bool is_known = false;
    for (unsigned j = 1; j < count; j++)
      is_known |= has_value(moves[j].web, clash->block, writer);
    if (is_known)
      continue;
    struct web *other = &evicted[count - 1];
    *other = (struct web){web->wanted, NO_REGISTER, true, .block_limit = BLOCK_LIMIT};
    if (!web_find(other, editor->graph, clash->block, writer) || web_member_of(other, copy))
      return false;
    moves[count] = (struct recolouring){
        other,
        choose_register(editor->graph, other, single_bit(web->reg) | kept_for_spills(editor))};
    if (moves[count++].to == NO_REGISTER)
      return false;
  }
  return recolour(editor, moves, count);
}

static bool move_both(struct editor *editor, const struct web *result, const struct web *source) {
  const uint64_t avoid = ~source->free | single_bit(source->reg) | kept_for_spills(editor);
  const reg_id third = choose_register(editor->graph, result, avoid);
  for (unsigned i = 0; i < result->clash_count && result->clash_count <= WEB_MAX_CLASHES; i++) {
    struct insn *clash = result->clashes[i];
    if (has_value(source, clash->block,
                  insn_writes(clash, source->reg) ? clash : insn_writer_before(clash, source->reg)))
      return false;
  }
  return third != NO_REGISTER && result->clash_count <= WEB_MAX_CLASHES &&
         recolour(editor, (struct recolouring[]){{result, third}, {source, third}}, 2);
}

static bool has_untied_member(const struct web *web) {
  for (unsigned i = 0; i < web->members.count; i++) {
    const struct web_member *member = &web->members.items[i];
    if (member->reads != member->writes && insn_reads(member->insn, web->reg) &&
        insn_writes(member->insn, web->reg))
      return true;
  }
  return false;
}

/* GCC's variable tracking does not see the second register of a pair overwritten, so a variable
 * whose only home was there would show a wrong value. */
static bool feeds_pair(const struct insn *copy, reg_id reg) {
  const struct insn *reader = copy->next;
  while (reader && !insn_reads(reader, reg))
    reader = reader->next;
  return reader && !reader->is_call && reader->traits & TRAIT_FIXED_NAMES &&
         insn_writes(reader, reg);
}

static bool coalesce(struct editor *editor, struct insn *insn) {
  const struct graph *graph = editor->graph;
  const struct effect *move = insn_move(insn);
  if (!move || graph->registers[move->target->reg].kind != REGISTER_GENERAL ||
      graph->registers[move->value->reg].kind != REGISTER_GENERAL ||
      move->target->reg == move->value->reg)
    return false;
  const reg_id to = move->target->reg, from = move->value->reg;
  if (feeds_pair(insn, to))
    return false;
  for (int joins_tied = 0; joins_tied < 2; joins_tied++) {
    struct web result = {to, from, joins_tied, .block_limit = BLOCK_LIMIT};
    struct web source = {from, to, joins_tied, .block_limit = BLOCK_LIMIT};
    const bool has_result = web_find(&result, graph, insn->block, insn);
    if (has_result && !result.clash_count && move_and_evict(editor, insn, &result))
      return true;
    const bool has_source = web_find(&source, graph, insn->block, insn_writer_before(insn, from));
    if ((has_source && move_and_evict(editor, insn, &source)) ||
        (has_result && result.clash_count && move_and_evict(editor, insn, &result)) ||
        (has_result && has_source && move_both(editor, &result, &source)))
      return true;
    if (!(has_result && has_untied_member(&result)) && !(has_source && has_untied_member(&source)))
      break;
  }
  return false;
}

const struct peephole registers_coalesce = {
    .rewrites = {REWRITE},
    .operators = OPERATOR(REG),
    .needs_allocation = true,
    .apply = coalesce,
};
