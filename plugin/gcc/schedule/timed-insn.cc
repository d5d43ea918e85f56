#include "gcc/schedule/timed-insn.h"

#include "gcc/identify.h"

extern "C" {
#include "support/bits.h"
}

namespace {

/* Stands for whatever one instruction of an insn hands to the next. */
constexpr unsigned HANDOVER = FIRST_PSEUDO_REGISTER;

constexpr double LEAST_FREQUENCY = 0.02;

/* The number that the assembly gives a register, or -1. */
int assembly_number(unsigned reg) {
  const char *digits = strpbrk(reg_names[reg], "0123456789");
  return digits ? atoi(digits) : -1;
}

int8_t timing_operand(const desc_match &match, df_ref ref) {
  const bool is_write = DF_REF_REG_DEF_P(ref);
  const int number = assembly_number(DF_REF_REGNO(ref));
  const bool is_flags = GET_MODE_CLASS(GET_MODE(DF_REF_REAL_REG(ref))) == MODE_CC;
  const bool is_address = DF_REF_REG_MEM_P(ref) || DF_REF_FLAGS_IS_SET(ref, DF_REF_PRE_POST_MODIFY);
  int8_t found = is_write && is_flags ? DESC_MAX_RESULTS - 1 : -1;
  for (unsigned i = 0; match.insn && !is_flags && i < match.insn->operand_count; i++) {
    const desc_operand &operand = match.insn->operands[i];
    const int8_t index = is_write ? operand.result : operand.read;
    if (index < 0)
      continue;
    if (operand.type->kind == DESC_ADDRESS && (match.base == number || match.index == number))
      return index;
    if (operand.type->kind == DESC_REGISTER && match.values[i] == number && found < 0 &&
        !(is_address && match.base >= 0))
      found = index;
  }
  return found;
}

/* Liveness does not follow fixed registers that hold a mode or a sticky state. */
bool is_dead_write(df_ref def, const_bitmap live_after) {
  const unsigned reg = DF_REF_REGNO(def);
  if (REGNO_REG_SET_P(live_after, reg) || global_regs[reg])
    return false;
  return !fixed_regs[reg] || DF_REF_FLAGS_IS_SET(def, DF_REF_MUST_CLOBBER) ||
         GET_MODE_CLASS(GET_MODE(DF_REF_REAL_REG(def))) == MODE_CC;
}

void add_access(timed_insn &timed, unsigned op, sched_access access) {
  if (!timed.ops[op].access_count++)
    timed.ops[op].accesses = &timed.accesses[timed.access_count];
  timed.accesses[timed.access_count++] = access;
}

/* Of several instructions, the first is taken to read everything, and the last to write it. */
void add_accesses(arena *arena, timed_insn &timed, const identity &identity, const_bitmap live) {
  const unsigned last = timed.op_count - 1;
  const desc_match none = {};
  unsigned count = 2 * last;
  df_ref ref = nullptr;
  FOR_EACH_INSN_USE(ref, timed.insn) { count++; }
  FOR_EACH_INSN_DEF(ref, timed.insn) { count += !DF_REF_FLAGS_IS_SET(ref, DF_REF_MAY_CLOBBER); }
  timed.accesses = ARENA_NEW(arena, sched_access, count);

  FOR_EACH_INSN_USE(ref, timed.insn) {
    const int8_t read = timing_operand(identity.count ? identity.instructions[0] : none, ref);
    add_access(timed, 0, {uint16_t(DF_REF_REGNO(ref)), read, false, false, 0});
  }
  for (unsigned op = 0; op < last; op++) {
    add_access(timed, op, {HANDOVER, -1, true, false, 0});
    add_access(timed, op + 1, {HANDOVER, -1, false, false, 0});
  }
  FOR_EACH_INSN_DEF(ref, timed.insn) {
    if (DF_REF_FLAGS_IS_SET(ref, DF_REF_MAY_CLOBBER))
      continue; /* By a call, which nothing crosses. */
    const int8_t result = timing_operand(identity.count ? identity.instructions[last] : none, ref);
    add_access(timed, last,
               {uint16_t(DF_REF_REGNO(ref)), result, true, is_dead_write(ref, live), 0});
  }
}

/* The text of each instruction, for the dump. */
void add_texts(arena *arena, timed_insn &timed, const identity &identity) {
  for (unsigned i = 0; i < timed.op_count; i++) {
    const char *line = identity.count ? identity.lines[i] : identity.text ? identity.text : "";
    line += strspn(line, "\t");
    char *text = arena_string(arena, line, strcspn(line, "\n;"));
    std::replace(text, text + strlen(text), '\t', ' ');
    timed.ops[i].text = text;
    if (!timed.is_identified)
      fprintf(dump_file, "insn %d is not identified: %s\n", INSN_UID(timed.insn), text);
  }
}

void note_store(rtx destination, const_rtx, void *stores) {
  *static_cast<bool *>(stores) |= MEM_P(destination);
}

timed_insn *time_insn(const pass_context &context, arena *arena, rtx_insn *insn,
                      const_bitmap live_after) {
  const identity identity = identify(context, insn);
  timed_insn &timed = *ARENA_NEW(arena, timed_insn, 1);
  timed.insn = insn;
  timed.is_identified = identity.kind == IDENTITY_KNOWN;
  timed.op_count = std::max(identity.count, 1U);
  timed.ops = ARENA_NEW(arena, sched_op, timed.op_count);
  for (unsigned i = 0; i < identity.count; i++) {
    timed.ops[i].timing = identity.instructions[i].insn->timing;
    timed.ops[i].branches =
        identity.instructions[i].insn->properties & (DESC_BRANCHES | DESC_CALLS);
    timed.ops[i].is_glued = i > 0;
  }
  if (identity.count) {
    timed.first = identity.instructions[0].insn;
    timed.last = identity.instructions[identity.count - 1].insn;
  } else {
    timed.ops[0].timing = plain_timing(arena, timed.is_identified ? 0 : 1);
  }
  note_memory_use(timed.ops[timed.op_count - 1], insn);
  add_accesses(arena, timed, identity, live_after);
  if (dump_file)
    add_texts(arena, timed, identity);
  return &timed;
}

uint64_t renamable_subset(const_bitmap registers) {
  uint64_t subset = 0;
  unsigned reg = 0;
  bitmap_iterator iterator;
  EXECUTE_IF_SET_IN_BITMAP(registers, 0, reg, iterator) {
    subset |= reg < SCHED_RENAMABLE_REGISTERS ? single_bit(reg) : 0;
  }
  return subset;
}

} // namespace

const desc_timing *plain_timing(arena *arena, unsigned instructions) {
  desc_timing *timing = ARENA_NEW(arena, desc_timing, 1);
  timing->micro_ops = timing->latency = instructions;
  std::fill_n(timing->result_latency, DESC_MAX_RESULTS, instructions);
  return timing;
}

void note_memory_use(sched_op &op, const rtx_insn *insn) {
  note_pattern_stores(PATTERN(insn), note_store, &op.stores);
  op.loads = !op.stores && !CALL_P(insn) && contains_mem_rtx_p(PATTERN(insn));
}

double frequency_of(const_basic_block block) {
  return block->count.to_sreal_scale(ENTRY_BLOCK_PTR_FOR_FN(cfun)->count).to_double();
}

bool is_worth_scheduling(const_basic_block block) {
  return optimize_bb_for_speed_p(block) && frequency_of(block) >= LEAST_FREQUENCY;
}

timed_block time_block(const pass_context &context, arena *arena, basic_block block) {
  timed_block result;
  auto_bitmap live;
  bitmap_copy(live, DF_LR_OUT(block));
  df_simulate_initialize_backwards(block, live);
  rtx_insn *insn = nullptr;
  FOR_BB_INSNS_REVERSE(block, insn) {
    if (!NONDEBUG_INSN_P(insn))
      continue;
    result.push_back(time_insn(context, arena, insn, live));
    result.back()->live_after = renamable_subset(live);
    df_simulate_one_insn_backwards(block, insn, live);
  }
  std::reverse(result.begin(), result.end());
  return result;
}

timed_position end_of_run(timed_position from, timed_position end, unsigned limit) {
  for (unsigned ops = 0; from != end && (ops += (*from)->op_count) <= limit;)
    if (!NONJUMP_INSN_P((*from++)->insn))
      break;
  return from;
}

timed_block lead_in(timed_position begin, timed_position end) {
  timed_position from = end;
  for (unsigned ops = 0; from != begin && !CALL_P(from[-1]->insn) &&
                         (ops += from[-1]->op_count) <= SCHED_MAX_CONTEXT;)
    --from;
  return {from, end};
}

timed_block run_into(const timed_function &blocks, basic_block block, timed_position from) {
  if (from != blocks[block->index].begin() && !NONJUMP_INSN_P(from[-1]->insn))
    return {};
  if (from == blocks[block->index].end() && single_succ_p(block)) {
    block = single_succ(block);
    from = blocks[block->index].begin();
  }
  return {from, end_of_run(from, blocks[block->index].end(), SCHED_MAX_CONTEXT)};
}

bool stays_together(const pass_context &context, const timed_insn &first,
                    const timed_insn &second) {
  if (!first.last || !second.first || !desc_fuses(context.desc, first.last, second.first))
    return false;
  for (const sched_access &write : make_array_slice(first.accesses, first.access_count))
    for (const sched_access &read : make_array_slice(second.accesses, second.access_count))
      if (write.is_write && !read.is_write && write.reg == read.reg)
        return true;
  return false;
}
