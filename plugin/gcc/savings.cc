/* GCC's side of report/measure.h. */
#include "gcc/insn-printer.h"
#include "gcc/unit.h"

#include "opts.h"
#include "toplev.h"

extern "C" {
#include "report/measure.h"
}

namespace {

arena *memory;
measurement *measured;
void (*start_file)();

/* The second run of -fcompare-debug is thrown away. The stock copy would fail to write an
 * optimization record, and GCC cleans up after a failure. */
void start_measured_file() {
  if (!flag_compare_debug && !flag_save_optimization_record)
    measured = measure_begin(memory, &asm_out_file);
  start_file();
}

/* The driver, with the options that bear on what the assembler accepts. */
std::vector<const char *> assembler_command() {
  std::vector<const char *> command = {getenv("COLLECT_GCC")};
  const auto matters = [](const char *word) {
    return startswith(word, "-m") || (startswith(word, "-I") && word[2]);
  };
  for (const cl_decoded_option &option :
       make_array_slice(save_decoded_options + 1, save_decoded_options_count - 1))
    if (option.opt_index < cl_options_count && matters(option.orig_option_with_args_text) &&
        option.canonical_option_num_elements == 1)
      command.push_back(option.canonical_option[0]);
    else if (option.opt_index == OPT_I)
      command.insert(command.end(), {"-I", option.arg});
  for (char **word = buildargv(getenv("COLLECT_AS_OPTIONS")); word && *word; word++)
    if (matters(*word))
      command.insert(command.end(), {"-Xassembler", *word});
  command.push_back(nullptr);
  return command;
}

/* Labels and directives are not executed. What cannot be printed, such as an asm, counts as one. */
int64_t machine_insns(rtx_insn *insn) {
  const char *text = print_as_assembly(insn);
  if (!text || strcmp(text, "#") == 0)
    return 1;
  int64_t count = 0;
  while (*(text += strspn(text, " \t\n;"))) {
    count += ISALPHA(*text) != 0;
    text += strcspn(text, "\n;:");
    text += *text == ':';
  }
  return count;
}

} // namespace

void register_savings(recorder &record) {
  memory = record.arena;
  start_file = std::exchange(targetm.asm_out.file_start, start_measured_file);
}

bool is_stock_copy() {
  if (!measured || !measure_fork(measured))
    return false;
  flag_dump_final_insns = nullptr;
  return true;
}

void count_executed_insns(const pass_context &) {
  if (!measured || profile_status_for_fn(cfun) != PROFILE_READ)
    return;
  int64_t executed = 0;
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, cfun) {
    const profile_count runs = block->count.ipa();
    rtx_insn *insn = nullptr;
    if (runs.nonzero_p())
      FOR_BB_INSNS(block, insn) { executed += runs.to_gcov_type() * machine_insns(insn); }
  }
  measure_count(measured, current_symbol(), executed);
}

void measure_savings(const char *folder, record_unit &unit) {
  if (measured)
    measure_finish(measured, assembler_command().data(), folder, &unit);
}
