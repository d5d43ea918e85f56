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
