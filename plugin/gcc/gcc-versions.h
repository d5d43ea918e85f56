/* All that differs between GCC 11 and 16, as far as the bridge is concerned. The rest of the bridge
 * is written for one GCC, and gets this through gcc-headers.h. */
#ifndef ISAOPT_GCC_GCC_VERSIONS_H
#define ISAOPT_GCC_GCC_VERSIONS_H

#include "bversion.h"

#if BUILDING_GCC_MAJOR < 12
#include <memory>

inline bool startswith(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}
#endif

/* A macro, so that only its user needs the headers of SSA form. */
#if BUILDING_GCC_MAJOR < 12
#define READ_RECORDED_RANGE(range, name) get_range_info(name, range)
#else
#define READ_RECORDED_RANGE(range, name) get_global_range_query()->range_of_expr(range, name)
#endif

#if BUILDING_GCC_MAJOR < 15
constexpr bool flag_avoid_store_forwarding = false;
#endif

#if BUILDING_GCC_MAJOR >= 16
#include "diagnostics/file-cache.h"

using diagnostics::char_span;
#endif

#if BUILDING_GCC_MAJOR >= 14
#include "diagnostic.h"

inline char_span location_get_source_line(const char *file, int line) {
  return global_dc->get_file_cache().get_source_line(file, line);
}
#endif

#endif
