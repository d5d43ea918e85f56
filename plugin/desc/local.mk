# Every file in machine-descs/ is built in, so adding a CPU is adding a file.
descriptions = $(sort $(wildcard $(srcdir)/machine-descs/*.desc))

core_sources += \
  plugin/desc/cpu.h \
  plugin/desc/desc.h \
  plugin/desc/footprint.c \
  plugin/desc/footprint.h \
  plugin/desc/formula.c \
  plugin/desc/formula.h \
  plugin/desc/identify.c \
  plugin/desc/insn.h \
  plugin/desc/line.c \
  plugin/desc/line.h \
  plugin/desc/load.c \
  plugin/desc/meaning.c \
  plugin/desc/meaning.h \
  plugin/desc/read-cpu.c \
  plugin/desc/read-insn.c \
  plugin/desc/read-meaning.c \
  plugin/desc/read-type.c \
  plugin/desc/reader.c \
  plugin/desc/reader.h \
  plugin/desc/source.c \
  plugin/desc/source.h \
  plugin/desc/store.c \
  plugin/desc/store.h \
  plugin/desc/words.c \
  plugin/desc/words.h

core_generated += plugin/desc/built-in.c
CLEANFILES += plugin/desc/built-in.c
EXTRA_DIST += plugin/desc/embed.sh

# The folder is a prerequisite so that a file taken out of it is noticed.
plugin/desc/built-in.c: $(descriptions) $(srcdir)/machine-descs $(srcdir)/plugin/desc/embed.sh
	$(AM_V_GEN)$(MKDIR_P) plugin/desc && \
	  $(SHELL) $(srcdir)/plugin/desc/embed.sh $(descriptions) >$@.new && mv $@.new $@
