/* GCC's headers, in the order that they need. Every file of the bridge includes this first, and
 * the core's headers inside extern "C". */
#ifndef ISAOPT_GCC_GCC_HEADERS_H
#define ISAOPT_GCC_GCC_HEADERS_H

#define INCLUDE_ALGORITHM
#define INCLUDE_MAP
#define INCLUDE_MEMORY
#define INCLUDE_STRING
#define INCLUDE_VECTOR
#include <tuple>
#include <utility>

/* GCC's auto-host.h defines this for itself. */
#pragma push_macro("PACKAGE_VERSION")
#undef PACKAGE_VERSION

// clang-format off
#include "gcc-plugin.h"
#include "backend.h"
#include "target.h"
#include "rtl.h"
#include "tree.h"
#include "memmodel.h"
#include "cfghooks.h"
#include "df.h"
#include "tm_p.h"
#include "insn-config.h"
#include "insn-codes.h"
#include "regs.h"
#include "emit-rtl.h"
#include "recog.h"
#include "insn-attr.h"
#include "addresses.h"
#include "alias.h"
#include "stringpool.h"
#include "attribs.h"
#include "cfganal.h"
#include "cfgloop.h"
#include "cfgrtl.h"
#include "context.h"
#include "diagnostic-core.h"
#include "explow.h"
#include "expr.h"
#include "flags.h"
#include "function-abi.h"
#include "output.h"
#include "predict.h"
#include "print-rtl.h"
#include "rtl-iter.h"
#include "rtlhash.h"
#include "sreal.h"
#include "timevar.h"
#include "tree-pass.h"
#include "valtrack.h"
#include "varasm.h"
// clang-format on

#pragma pop_macro("PACKAGE_VERSION")

#include "gcc/gcc-versions.h"

#endif
