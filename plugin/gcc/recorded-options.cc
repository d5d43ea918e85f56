/* Keeps the plugin's paths out of the options that an object records, so that builds reproduce. */
#include "gcc/gcc-headers.h"

#include "gcc/builds.h"
#include "opts.h"
#include "toplev.h"

namespace {

bool names_plugin(const std::string &path, const std::string &name) {
  const std::string file = lbasename(path.c_str());
  return file.substr(0, file.find('.')) == name;
}

bool chooses_edits(const std::string &argument) {
  const std::string key = argument.substr(0, argument.find('='));
  const auto keys = {"passes", "limit", "disable"};
  return std::any_of(keys.begin(), keys.end(),
                     [&](const char *each) { return strcasecmp(key.c_str(), each) == 0; });
}

} // namespace

void keep_paths_out_of_recorded_options(const char *plugin_name) {
  const std::string argument_prefix = std::string(plugin_name) + "-";
  for (unsigned i = 1; i < save_decoded_options_count; i++) {
    cl_decoded_option &option = save_decoded_options[i];
    if (option.opt_index == OPT_fplugin_ && names_plugin(option.arg, plugin_name))
      generate_option(OPT_fplugin_, plugin_name, 1, CL_COMMON, &option);
    else if (option.opt_index == OPT_iplugindir_ ||
             (option.opt_index == OPT_fplugin_arg_ &&
              startswith(option.arg, argument_prefix.c_str()) &&
              !chooses_edits(option.arg + argument_prefix.size())))
      option.opt_index = OPT_SPECIAL_ignore;
  }
}
