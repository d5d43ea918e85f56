# Each folder's local.mk adds to these lists. Headers go in them too.
core_sources =
core_generated =
core_libs =
tool_sources =
bridge_files =
bridge_power_files =
bridge_z_files =
unit_tests =
script_tests =

bin_PROGRAMS =
check_PROGRAMS = $(unit_tests)
dist_doc_DATA =
BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = bootstrap .clang-format .clang-tidy
EXTRA_DIST += $(bridge_files) $(bridge_power_files) $(bridge_z_files)
PHONY_TARGETS =

AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/plugin -Iplugin -I$(srcdir)/testsuite
c_flags = -std=c11 $(WARNINGS)

# The core, which every plugin and the isaopt command link.
noinst_LIBRARIES = libcore.a
libcore_a_SOURCES = $(core_sources)
nodist_libcore_a_SOURCES = $(core_generated)
libcore_a_CFLAGS = $(c_flags) -fPIC -fvisibility=hidden

# What has no flags of its own is test code, and is built under the sanitizers.
AM_CFLAGS = $(c_flags) -fsanitize=address,undefined -fno-sanitize-recover=all
check_LIBRARIES = libsanitized.a
libsanitized_a_SOURCES = $(core_sources) $(tool_sources)
nodist_libsanitized_a_SOURCES = $(core_generated)
LDADD = libsanitized.a $(core_libs) $(GMP_LIBS) -lm

include plugin/support/local.mk
include plugin/options/local.mk
include plugin/desc/local.mk
include plugin/ir/local.mk
include plugin/analysis/local.mk
include plugin/select/local.mk
include plugin/edit/local.mk
include plugin/passes/local.mk
include plugin/check/local.mk
include plugin/report/local.mk
include plugin/tool/local.mk
include plugin/gcc/local.mk
include plugin/loader/local.mk
include plugin/rebuild/local.mk
include machine-descs/local.mk
include testsuite/local.mk
include testsuite/desc/local.mk
include testsuite/audit/local.mk
include testsuite/unit/check/local.mk
include testsuite/campaign/local.mk
include testsuite/mutants/local.mk
include testsuite/report/local.mk
include testsuite/bench/local.mk
include testsuite/debug/local.mk
include testsuite/distro/local.mk
include testsuite/compilers/local.mk
include testsuite/kernel/local.mk
include doc/local.mk

# The absolute path leaves these files to make: automake cannot write a rule for each compiler.
include $(abs_srcdir)/plugin/plugins.mk
include $(abs_srcdir)/testsuite/lint.mk
include $(abs_srcdir)/testsuite/bench/judge.mk
EXTRA_DIST += plugin/plugins.mk testsuite/lint.mk

# A plugin goes where its compiler looks, whatever the prefix.
AM_DISTCHECK_CONFIGURE_FLAGS = PLUGIN_ROOT="$$dc_install_base"

# A folder in EXTRA_DIST brings along what was built in it, and a shipped log would pass for a run.
dist-hook:
	find $(distdir) \( -name __pycache__ -o -name .deps -o -name .dirstamp -o -name '*.log' \
	  -o -name '*.trs' -o -name '*.o' -o -name '*.so' \) -prune -exec rm -rf {} +

all-local: plugins
install-exec-local: install-plugins
uninstall-local: uninstall-plugins
clean-local: clean-plugins clean-tests

.PHONY: $(PHONY_TARGETS)
