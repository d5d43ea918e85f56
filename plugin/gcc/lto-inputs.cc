/* Lets a report tell which LTO objects a link has read, and which files their code came from. The
 * objects themselves stay as they are. */
#include "gcc/unit.h"

#include "cgraph.h"
#include "file-prefix-map.h"
#include "toplev.h"

extern "C" {
#include "report/paths.h"
}

/* GCC 11 does not install all that lto-streamer.h includes. */
lto_file_decl_data **lto_get_file_decl_data();
char *lto_get_section_name(int kind, const char *name, int order, lto_file_decl_data *file);

namespace {

recorder *unit_record;
const options *arguments;
std::string own_key;

/* GCC tells objects apart by the random seeds in their sections' names. A build may give all the
 * same one, so this adds the first name that only that object can define. */
using first_names = std::map<const lto_file_decl_data *, std::string>;

first_names first_public_functions(bool by_file) {
  first_names firsts;
  cgraph_node *node = nullptr;
  FOR_EACH_DEFINED_FUNCTION(node) {
    tree decl = node->decl;
    if (!TREE_PUBLIC(decl) || DECL_EXTERNAL(decl) || DECL_COMDAT(decl) || node->alias ||
        node->inlined_to)
      continue;
    const std::string name = IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(decl));
    std::string &first =
        firsts.emplace(by_file ? node->lto_file_data : nullptr, name).first->second;
    first = std::min(first, name);
  }
  return firsts;
}

/* A null file is the one being written. */
std::string key_of(lto_file_decl_data *file, const std::string &first_name) {
  const std::unique_ptr<char, void (*)(void *)> section(lto_get_section_name(0, nullptr, 0, file),
                                                        free);
  return digest({section.get(), first_name});
}

/* A symbolic link in the report's folder leads from each name that a link will see to its file. */
std::string path_of_alias(const char *name) {
  return std::string(arguments->report_folder) + "/renamed-" +
         digest({path_in_full(unit_record->arena, get_src_pwd(), name)});
}

void note_renamed_files() {
  std::map<const char *, bool> seen;
  for (unsigned i = 0; i < LINEMAPS_ORDINARY_USED(line_table); i++) {
    const char *name = LINEMAP_FILE(LINEMAPS_ORDINARY_MAP_AT(line_table, i));
    if (!name || std::exchange(seen[name], true) || strcmp(remap_debug_filename(name), name) == 0)
      continue;
    const char *file = path_in_full(unit_record->arena, get_src_pwd(), true_file_name(name));
    if (symlink(file, path_of_alias(remap_debug_filename(name)).c_str()) != 0 && errno != EEXIST)
      fatal_error(UNKNOWN_LOCATION, "isaopt: cannot write in %qs: %m", arguments->report_folder);
  }
}

void note_own_object(void *, void *) {
  if (!flag_generate_lto || flag_wpa)
    return;
  note_renamed_files();
  if (optimize && !optimize_debug && !arguments->disabled &&
      symtab->first_function_with_gimple_body())
    own_key = key_of(nullptr, first_public_functions(false)[nullptr]);
}

void note_inputs() {
  first_names firsts = first_public_functions(true);
  std::string inputs;
  for (lto_file_decl_data **file = lto_get_file_decl_data(); *file && !arguments->disabled; file++)
    inputs += key_of(*file, firsts[*file]) + '\n';
  write_link_record(*unit_record, inputs);
  if (flag_wpa)
    note_renamed_files();
}

/* Only while it reads the passes' summaries does a link know its inputs. */
struct input_pass : ipa_opt_pass_d {
  input_pass()
      : ipa_opt_pass_d({IPA_PASS, "*isaopt_inputs", OPTGROUP_NONE, TV_NONE, 0, 0, 0, 0, 0}, g,
                       nullptr, nullptr, note_inputs, nullptr, nullptr, nullptr, 0, nullptr,
                       nullptr) {}
};

} // namespace

void register_lto_inputs(const char *plugin_name, recorder &record, const options &options) {
  unit_record = &record;
  arguments = &options;
  register_callback(plugin_name, PLUGIN_ALL_IPA_PASSES_END, note_own_object, nullptr);
  register_pass_info pass = {new input_pass, "whole-program", 1, PASS_POS_INSERT_BEFORE};
  register_callback(plugin_name, PLUGIN_PASS_MANAGER_SETUP, nullptr, &pass);
}

const char *lto_key() { return own_key.c_str(); }

const char *true_file_name(const char *name) {
  static std::map<std::string, std::string> known;
  if (!in_lto_p || !unit_record)
    return name;
  const auto [entry, is_new] = known.emplace(name, name);
  char file[PATH_MAX];
  const ssize_t length = is_new ? readlink(path_of_alias(name).c_str(), file, sizeof file) : 0;
  if (length > 0)
    entry->second.assign(file, size_t(length));
  return entry->second.c_str();
}
