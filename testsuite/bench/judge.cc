/* A plugin that changes no code, and adds to the object a section .judge with a line for each insn:
 * the address of its last byte, its length, the cycles by which it delays its block, and the
 * records that isaopt finds for it.
 *
 * The cycles are by GCC's own pipeline description, issued in order as GCC's scheduler assumes, and
 * start afresh at each label, jump and call. */
#include "gcc/gcc-headers.h"

#include "gcc/family.h"
#include "gcc/insn-printer.h"

extern "C" {
#include "select/assembly.h"
}

__attribute__((visibility("default"))) int plugin_is_GPL_compatible;

namespace {

class block_timer {
public:
  int cycles_for(rtx_insn *insn) {
    if (!previous || !NONJUMP_INSN_P(previous) || follows_label(insn))
      start_block();
    previous = insn;
    const int before = cycle;
    cycle = std::max(cycle, 0);
    if (INSN_CODE(insn) >= 0)
      issue(insn);
    return cycle - before;
  }

  void start_function() {
    dfa_start();
    previous = nullptr;
  }

private:
  bool follows_label(const rtx_insn *insn) const {
    for (; insn != previous; insn = PREV_INSN(insn))
      if (LABEL_P(insn))
        return true;
    return false;
  }

  void start_block() {
    state_reset(state.data());
    std::fill_n(writers, FIRST_PSEUDO_REGISTER, writer{});
    cycle = -1;
    issued = 0;
  }

  static void note_reads(rtx *part, void *reads) {
    find_all_hard_regs(*part, static_cast<HARD_REG_SET *>(reads));
  }

  int operands_ready(rtx_insn *insn) const {
    HARD_REG_SET reads = {};
    note_uses(&PATTERN(insn), note_reads, &reads);
    int ready = 0;
    for (unsigned reg = 0; reg < FIRST_PSEUDO_REGISTER; reg++) {
      const writer &from = writers[reg];
      if (from.insn && TEST_HARD_REG_BIT(reads, reg))
        ready =
            std::max(ready, from.cycle + (bypass_p(from.insn) ? insn_latency(from.insn, insn)
                                                              : insn_default_latency(from.insn)));
    }
    return ready;
  }

  void issue(rtx_insn *insn) {
    const int ready = operands_ready(insn);
    while (cycle < ready || issued == targetm.sched.issue_rate() ||
           state_transition(state.data(), insn) >= 0) {
      state_transition(state.data(), nullptr);
      cycle++;
      issued = 0;
    }
    issued++;
    HARD_REG_SET written;
    find_all_hard_reg_sets(insn, &written, false);
    for (unsigned reg = 0; reg < FIRST_PSEUDO_REGISTER; reg++)
      if (TEST_HARD_REG_BIT(written, reg))
        writers[reg] = {insn, cycle};
  }

  struct writer {
    rtx_insn *insn;
    int cycle;
  } writers[FIRST_PSEUDO_REGISTER] = {};
  std::vector<char> state = std::vector<char>(state_size());
  rtx_insn *previous = nullptr;
  int cycle = 0, issued = 0;
};

struct judge {
  block_timer timer;
  const struct desc *desc = nullptr;
  std::map<int, std::string> records; /* By the insn's number. */
  unsigned labels = 0;
};

judge &the_judge() {
  static judge only;
  return only;
}

/* Empty unless every line has a record. */
std::string mnemonics_of(const struct desc *desc, const char *text) {
  std::string mnemonics;
  for (const char *line = next_instruction(text ? text : ""); *line;
       line = next_instruction(line + strcspn(line, "\n;"))) {
    const desc_match match = desc_identify(desc, line);
    if (!match.insn)
      return "";
    mnemonics += std::string(" ") + match.insn->mnemonic;
  }
  return mnemonics;
}

/* Identifies every insn as it stands when isaopt's scheduler has run. */
class identifying_pass : public rtl_opt_pass {
public:
  identifying_pass()
      : rtl_opt_pass({RTL_PASS, "*judge", OPTGROUP_NONE, TV_NONE, 0, 0, 0, 0, 0}, g) {}

  unsigned execute(function *) override {
    judge &judge = the_judge();
    const desc_request request = {family_isa(), nullptr, nullptr, 0};
    desc_error problem;
    if (!judge.desc && !(judge.desc = desc_load(&request, &problem)))
      fatal_error(UNKNOWN_LOCATION, "%s", problem.message);
    judge.records.clear();
    for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
      if (NONDEBUG_INSN_P(insn))
        judge.records[INSN_UID(insn)] = mnemonics_of(judge.desc, print_as_assembly(insn));
    return 0;
  }
};

void note_pass(void *pass, void *) {
  const char *name = static_cast<opt_pass *>(pass)->name;
  if (strcmp(name, "final") == 0)
    the_judge().timer.start_function();
  if (strcmp(name, "*clean_state") == 0)
    dfa_finish();
}

void note_insn(FILE *out, rtx_insn *insn, rtx *, int) {
  judge &judge = the_judge();
  if (!get_attr_length(insn))
    return;
  const unsigned label = judge.labels++;
  fprintf(out,
          ".Ljudge%u:\n\t.pushsection .judge,\"?\"\n\t.dc.a .Ljudge%u-1\n\t.string \"%d %d%s\"\n"
          "\t.popsection\n",
          label, label, get_attr_length(insn), judge.timer.cycles_for(insn),
          judge.records[INSN_UID(insn)].c_str());
}

} // namespace

__attribute__((visibility("default"))) int plugin_init(plugin_name_args *plugin,
                                                       plugin_gcc_version *) {
  register_pass_info pass = {new identifying_pass, "zero_call_used_regs", 1,
                             PASS_POS_INSERT_BEFORE};
  register_callback(plugin->base_name, PLUGIN_PASS_MANAGER_SETUP, nullptr, &pass);
  register_callback(plugin->base_name, PLUGIN_PASS_EXECUTION, note_pass, nullptr);
  targetm.asm_out.final_postscan_insn = note_insn;
  return 0;
}
