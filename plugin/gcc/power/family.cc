/* POWER's answers to gcc/family.h, but for its registers, flags and probe loop. */
#include "gcc/family.h"

namespace {

const struct {
  const char *name;
  processor_type processor;
} cpus[] = {
#define RS6000_CPU(NAME, PROCESSOR, FLAGS) {NAME, PROCESSOR},
#include "config/rs6000/rs6000-cpus.def"
#undef RS6000_CPU
};

} // namespace

const char *family_isa() { return "power"; }

const char *family_tuned_cpu() {
  if (rs6000_tune_index >= 0 && !startswith(cpus[rs6000_tune_index].name, "powerpc"))
    return cpus[rs6000_tune_index].name;
  /* A generic name, or none, stands for the CPU that GCC then tunes for. */
  for (const auto &cpu : cpus)
    if (cpu.processor == rs6000_tune)
      return cpu.name;
  return "";
}

bool family_is_supported() { return true; }

/* The linker moves a pcrel_opt access to its partner, so neither may pass for a plain insn. */
bool family_template_has_effects(rtx_insn *insn) {
  const char *name = get_insn_name(INSN_CODE(insn));
  const bool adds_to_pic_base = startswith(name, "load_toc_v4_PIC_3");
  return (startswith(name, "load_toc") && !adds_to_pic_base) || strstr(name, "pcrel_opt");
}

bool family_is_placeholder(const rtx_insn *) { return false; }

bool family_template_needs_final(const char *text) { return strstr(text, "%&"); }

rtx family_late_operand(rtx_insn *, rtx) { return nullptr; }

bool family_restricts_code() { return false; }

int family_code_of_length(int) { return CODE_FOR_nop; }

bool family_mishandles(rtx_insn *) { return false; }

/* Every CPU has all those that fit its word. */
bool family_has_rotate(const desc_insn *record) { return !record->facility; }

int family_element_set(const_rtx) { return -1; }
