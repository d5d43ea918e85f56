#include "passes/compare/pairs.h"

#include "analysis/pressure.h"

/* A pair that is set word by word looks live long before, so a short block is never crowded. */
enum { TOLERATED_SPILLS = 2, FEW_OPERATIONS = 4 };

struct pair_web {
  reg_id parent;
  bool has_words;  /* Something makes or reads a member word by word. */
  bool is_crowded; /* In general registers, its spills would cost more than the moves do. */
};

/* Found when first asked for. No edit adds a pair. */
struct pair_webs {
  bool is_known;
  struct pair_web of[];
};

bool pair_operation_find(const struct graph *graph, const struct insn *insn,
                         struct pair_operation *found) {
  const struct effect *effects = insn->effects, *set = insn_single_set(insn);
  *found = (struct pair_operation){0};
  if (set && expr_is_pair(set->value)) {
    *found = (struct pair_operation){{set->value->operand[0], set->value->operand[1]},
                                     .pair = set->target};
  } else if (graph->stage == STAGE_EARLY && insn->effect_count == 2 &&
             effects[0].kind == EFFECT_STORE && effects[1].kind == EFFECT_STORE) {
    for (unsigned i = 0; i < 2; i++) {
      found->values[i] = effects[i != graph->is_big_endian].value;
      found->places[i] = effects[i != graph->is_big_endian].target;
    }
  }
  const enum expr_code code = found->values[0] ? found->values[0]->code : EXPR_CONST;
  const bool is_logic = code >= EXPR_AND && code <= EXPR_XOR;
  return (is_logic || code == EXPR_PLUS || code == EXPR_MINUS) && found->values[1]->code == code &&
         (is_logic || found->values[1]->operand[0]->code == code);
}

static struct pair_web *web_of(struct pair_webs *webs, reg_id reg) {
  while (webs->of[reg].parent != reg)
    reg = webs->of[reg].parent = webs->of[webs->of[reg].parent].parent;
  return &webs->of[reg];
}

/* Joins the webs of the insn's pairs. Null if it has none. */
static struct pair_web *join_webs(const struct graph *graph, struct pair_webs *webs,
                                  const struct insn *insn) {
  struct pair_web *joint = NULL;
  for (unsigned i = 0; i < insn->read_count + insn->write_count; i++) {
    if (!graph->registers[insn_register(insn, i)].is_pair)
      continue;
    struct pair_web *web = web_of(webs, insn_register(insn, i));
    joint = joint ? joint : web;
    joint->has_words |= web->has_words;
    joint->is_crowded |= web->is_crowded;
    web->parent = joint->parent;
  }
  return joint;
}

/* As a move into one word does, or a widening multiply. */
static bool touches_words(const struct graph *graph, const struct insn *insn) {
  if (insn->access_count)
    return insn->accesses->bytes <= 8;
  for (unsigned i = 0; i < insn->read_count + insn->write_count; i++)
    if (graph->registers[insn_register(insn, i)].kind == REGISTER_GENERAL)
      return true;
  return false;
}

static bool is_pair(const struct register_info *info) { return info->is_pair; }

/* A value that only passes through the block can be spilled elsewhere. */
static int spare_registers(const struct graph *graph, const struct block *block) {
  int spare = (int)graph->allocatable_count - (int)block_pressure(graph, block);
  for (unsigned i = 0; i < live_count_at_entry(block); i++) {
    const reg_id reg = live_register_at_entry(block, i);
    const struct insn *reader = block->first;
    while (reader && !insn_reads(reader, reg))
      reader = reader->next;
    spare += !reader && graph->registers[reg].kind == REGISTER_GENERAL;
  }
  return spare;
}

static void survey(const struct graph *graph, struct pair_webs *webs, const struct block *block) {
  int live = pressure_at_entry(graph, block, is_pair), most_live = 0, operations = 0;
  for (const struct insn *insn = block->first; insn; insn = insn->next) {
    struct pair_web *web = join_webs(graph, webs, insn);
    struct pair_operation operation;
    const bool operates = web && pair_operation_find(graph, insn, &operation);
    most_live = operates && live > most_live ? live : most_live;
    operations += operates;
    if (web && !operates)
      web->has_words |= touches_words(graph, insn);
    live += web ? pressure_change(graph, insn, is_pair) : 0;
  }
  if (operations <= FEW_OPERATIONS ||
      2 * most_live <= spare_registers(graph, block) + TOLERATED_SPILLS)
    return;
  for (const struct insn *insn = block->first; insn; insn = insn->next) {
    struct pair_web *web = join_webs(graph, webs, insn);
    if (web)
      web->is_crowded = true;
  }
}

bool pair_web_wants_words(struct editor *editor, const struct insn *insn) {
  static const char owner;
  const struct graph *graph = editor->graph;
  struct pair_webs *webs =
      editor_workspace(editor, &owner, sizeof *webs + graph->register_count * sizeof *webs->of);
  for (reg_id reg = 0; reg < graph->register_count && !webs->is_known; reg++)
    webs->of[reg].parent = reg;
  for (unsigned b = 0; b < graph->block_count && !webs->is_known; b++)
    survey(graph, webs, graph->blocks[b]);
  webs->is_known = true;
  const struct pair_web *web = join_webs(graph, webs, insn);
  return web && web->has_words && !web->is_crowded;
}
