/* Ends a unit: stamps it, and writes its record. */
#include "gcc/family.h"
#include "gcc/unit.h"

#include "md5.h"
#include "toplev.h"
#include "version.h"

extern "C" {
#include "report/binary.h"
}

namespace {

constexpr size_t LONGEST_FILE_STEM = 64;

const options *arguments;

/* GCC derives this from the output's name. */
std::string output_stem() { return aux_base_name ? aux_base_name : ""; }

/* Without what a link adds: .wpa, .ltransN.ltrans, or .lto.o and perhaps a temporary name. */
std::string link_stem() {
  const std::string stem = output_stem();
  return stem.substr(0, flag_wpa      ? stem.rfind(".wpa")
                        : flag_ltrans ? stem.rfind(".ltrans", stem.rfind('.') - 1)
                                      : stem.rfind(".lto.o"));
}

std::string partition_suffix() {
  return flag_ltrans ? output_stem().substr(link_stem().size()) : ".lto";
}

const char *target() {
  return binary_target(strcmp(family_isa(), "z") == 0, POINTER_SIZE == 64, BYTES_BIG_ENDIAN);
}

/* Making the same output again gives the same name, so that it is not counted twice. */
std::string record_name(const std::string &source, const std::string &variant) {
  return std::string(lbasename(source.c_str())).substr(0, LONGEST_FILE_STEM) + '-' +
         digest({get_src_pwd(), source, target(), variant});
}

record_unit empty_unit(record_stage stage) {
  record_unit unit = {};
  unit.directory = get_src_pwd();
  unit.source = unit_source();
  unit.release = PACKAGE_VERSION;
  unit.compiler = version_string;
  unit.isa = family_isa();
  unit.target = target();
  unit.id = unit.lto_key = unit.inputs = "";
  unit.stage = stage;
  unit.is_disabled = arguments->disabled;
  unit.bytes = RECORD_UNMEASURED;
  return unit;
}

/* The code of the second run of -fcompare-debug is thrown away. */
void write(recorder &record, const record_unit &unit, const std::string &name) {
  if (const char *problem =
          flag_compare_debug ? nullptr : recorder_write(&record, &unit, name.c_str()))
    error_at(UNKNOWN_LOCATION, "isaopt: %s", problem);
}

void finish_unit(void *, void *data) {
  recorder &record = *static_cast<recorder *>(data);
  const std::string id = print_stamp();
  if (!record.folder_count)
    return;
  record_unit unit = empty_unit(in_lto_p ? RECORD_PARTITION : RECORD_COMPILED);
  unit.id = id.c_str();
  unit.lto_key = lto_key();
  unit.functions = record.functions;
  unit.function_count = record.function_count;
  measure_savings(arguments->report_folder, unit);
  write(record, unit,
        in_lto_p ? record_name(link_stem(), "") + partition_suffix()
                 : record_name(unit.source, output_stem() + ' ' + std::to_string(flag_pic)));
}

} // namespace

void register_record(const char *plugin_name, recorder &record, const options &options) {
  arguments = &options;
  register_callback(plugin_name, PLUGIN_FINISH_UNIT, finish_unit, &record);
  if (options.report_folder)
    register_lto_inputs(plugin_name, record, options);
  if (options.report_folder && options.measures && !options.disabled)
    register_savings(record);
}

void write_link_record(recorder &record, const std::string &inputs) {
  record_unit unit = empty_unit(RECORD_LINK);
  unit.inputs = inputs.c_str();
  const std::string name = record_name(link_stem(), "");
  if (!flag_compare_debug)
    recorder_remove(&record, name.c_str());
  write(record, unit, name + "-link");
}

/* At link time the input is a temporary file. */
const char *unit_source() {
  static const std::string source = in_lto_p              ? link_stem() + partition_suffix()
                                    : main_input_filename ? main_input_filename
                                                          : output_stem();
  return source.c_str();
}

const char *current_symbol() {
  return targetm.strip_name_encoding(
      IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(current_function_decl)));
}

std::string digest(const char *bytes, size_t size) {
  unsigned char sum[16];
  md5_buffer(bytes, size, sum);
  std::string text;
  for (unsigned i = 0; i < sizeof sum / 2; i++)
    text += {"0123456789abcdef"[sum[i] >> 4], "0123456789abcdef"[sum[i] & 15]};
  return text;
}

std::string digest(std::initializer_list<std::string> parts) {
  std::string whole;
  for (const std::string &part : parts)
    whole += part + '\0';
  return digest(whole.data(), whole.size());
}
