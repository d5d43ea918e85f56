tool_sources += \
  plugin/tool/command.h \
  plugin/tool/import-command.c \
  plugin/tool/import/aliases.c \
  plugin/tool/import/import.c \
  plugin/tool/import/import.h \
  plugin/tool/import/importer.h \
  plugin/tool/import/insns.c \
  plugin/tool/import/instrw.c \
  plugin/tool/import/itineraries.c \
  plugin/tool/import/operands.c \
  plugin/tool/import/patterns.c \
  plugin/tool/import/records.c \
  plugin/tool/import/records.h \
  plugin/tool/import/text.c \
  plugin/tool/show-command.c \
  plugin/tool/show.c \
  plugin/tool/show.h

bin_PROGRAMS += isaopt
isaopt_SOURCES = plugin/tool/main.c $(tool_sources)
isaopt_CFLAGS = $(c_flags)
isaopt_LDADD = libcore.a $(core_libs) $(JANSSON_LIBS) $(GMP_LIBS) -lm

tool_sources += \
  plugin/tool/verify-command.c \
  plugin/tool/verify/exact.c \
  plugin/tool/verify/exact.h \
  plugin/tool/verify/extensions.c \
  plugin/tool/verify/operators.c \
  plugin/tool/verify/ranges.c \
  plugin/tool/verify/rotates.c \
  plugin/tool/verify/sample.c \
  plugin/tool/verify/sample.h \
  plugin/tool/verify/verify.c \
  plugin/tool/verify/verify.h
unit_tests += testsuite/unit/verify-test
