#include "gcc/reporter.h"

#include "gcc/family.h"
#include "gcc/insn-printer.h"
#include "md5.h"
#include "toplev.h"
#include "version.h"

extern "C" {
#include "report/write.h"
}

namespace {

/* Generated code may have a whole function on one line. */
constexpr size_t LONGEST_SOURCE_LINE = 400;
constexpr size_t LONGEST_FILE_STEM = 64;

std::string digest(std::initializer_list<std::string> parts) {
  std::string whole;
  for (const std::string &part : parts)
    whole += part + '\0';
  unsigned char sum[16];
  md5_buffer(whole.data(), whole.size(), sum);
  std::string text;
  for (unsigned i = 0; i < sizeof sum / 2; i++)
    text += {"0123456789abcdef"[sum[i] >> 4], "0123456789abcdef"[sum[i] & 15]};
  return text;
}

/* Names no folder, since a build may use a new one each time. The patterns tell apart the copies
 * of a function that other macros or flags give. */
std::string current_function_id() {
  std::string patterns;
  for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
    if (NONDEBUG_INSN_P(insn))
      patterns += std::to_string(INSN_CODE(insn)) + ',';
  const char *file = DECL_SOURCE_FILE(current_function_decl);
  return digest({IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(current_function_decl)),
                 file ? lbasename(file) : "", std::to_string(flag_pic), patterns});
}

std::string source_text(const record_place &place) {
  const char_span line = location_get_source_line(place.file, place.line);
  size_t start = 0, end = line ? line.length() : 0;
  while (start < end && ISSPACE(line[start]))
    start++;
  while (start < end && ISSPACE(line[end - 1]))
    end--;
  return start < end
             ? std::string(line.get_buffer() + start, std::min(end - start, LONGEST_SOURCE_LINE))
             : "";
}

/* GCC derives this from the output's name, and under LTO from the partition's number. */
const char *output_stem() { return aux_base_name ? aux_base_name : ""; }

/* At link time the input is a temporary file. */
const char *unit_source() {
  return in_lto_p || !main_input_filename ? output_stem() : main_input_filename;
}

/* Compiling a unit again gives the same name, so that it is not counted twice. */
std::string unit_file_name() {
  return std::string(lbasename(unit_source())).substr(0, LONGEST_FILE_STEM) + '-' +
         digest({get_src_pwd(), unit_source(), output_stem(), family_isa(),
                 std::to_string(flag_pic)}) +
         RECORD_SUFFIX;
}

std::string without_indents(const char *assembly) {
  std::string lines;
  for (const char *c = assembly; *c; c++)
    if (!ISSPACE(*c) || (!lines.empty() && lines.back() != '\n'))
      lines += *c == '\t' ? ' ' : *c;
  return lines;
}

} // namespace

reporter::reporter(const struct options &options, insn_printer &printer) : printer(printer) {
  if (options.report_folder)
    folders.emplace_back(options.report_folder);
  if (options.bisect_folder) {
    const std::string path = std::string(options.bisect_folder) + "/" PLAN_FILE;
    bool damaged = false;
    trial.reset(plan_read(path.c_str(), &damaged));
    if (damaged)
      fatal_error(UNKNOWN_LOCATION,
                  "isaopt: %qs is not a plan that this release can read; use its own "
                  "%<isaopt bisect%>",
                  path.c_str());
    if (trial)
      folders.emplace_back(options.bisect_folder);
  }
  for (const std::string &folder : folders)
    if (!record_prepare_folder(folder.c_str()))
      fatal_error(UNKNOWN_LOCATION, "isaopt: cannot write reports in %qs: %m", folder.c_str());
}

const char *reporter::keep(const std::string &text) {
  return arena_string(memory.get(), text.data(), text.size());
}

record_place reporter::place_of(location_t where) {
  const expanded_location position = expand_location(where);
  return {keep(position.file ? position.file : unit_source()), unsigned(position.line)};
}

void reporter::see_current_function() {
  if (folders.empty() || current_function == cfun->funcdef_no)
    return;
  current_function = cfun->funcdef_no;
  const record_function seen = {keep(current_function_name()), keep(current_function_id()),
                                place_of(DECL_SOURCE_LOCATION(current_function_decl)), nullptr, 0};
  ARENA_APPEND(memory.get(), unit.functions, unit.function_count) = seen;
  if (trial)
    edits_left = plan_allowance(trial.get(), seen.id);
}

std::string reporter::listing(rtx_insn *insn) const {
  if (!insn || !NONDEBUG_INSN_P(insn))
    return "";
  const char *assembly = reload_completed ? printer.print(insn) : nullptr;
  if (assembly && strcmp(assembly, "#") != 0)
    return without_indents(assembly);
  std::string pattern = str_pattern_slim(PATTERN(insn));
  std::replace(pattern.begin(), pattern.end(), '\n', ' ');
  const_rtx set = reload_completed ? nullptr : single_set(insn);
  const auto is_register = [](const_rtx x) { return REG_P(SUBREG_P(x) ? SUBREG_REG(x) : x); };
  const bool is_copy = set && is_register(SET_DEST(set)) && is_register(SET_SRC(set));
  return pattern + (is_copy ? RECORD_COPY_MARK : "\n");
}

void reporter::add(const char *rewrite, uint64_t number, location_t where, const code_change &code,
                   const char *refusal) {
  if (folders.empty())
    return;
  const record_place place = place_of(where);
  const record_edit edit = {
      rewrite,           number,           place,        keep(source_text(place)),
      keep(code.before), keep(code.after), keep(refusal)};
  record_function &function = unit.functions[unit.function_count - 1];
  ARENA_APPEND(memory.get(), function.edits, function.edit_count) = edit;
  edits_left -= !record_is_refusal(&edit);
}

void reporter::write() {
  /* This is the second run of -fcompare-debug, whose code is thrown away. */
  if (flag_compare_debug)
    return;
  unit.directory = get_src_pwd();
  unit.source = unit_source();
  unit.compiler = version_string;
  unit.isa = family_isa();
  for (const std::string &folder : folders) {
    const std::string path = folder + '/' + unit_file_name();
    if (!record_write(&unit, path.c_str()))
      error_at(UNKNOWN_LOCATION, "isaopt: cannot write the report %qs: %m", path.c_str());
  }
}
