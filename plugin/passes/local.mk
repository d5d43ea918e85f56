# Those of one pass are tried in this order.
peepholes = \
  plugin/passes/extend/trim.c \
  plugin/passes/extend/loads.c \
  plugin/passes/extend/fold.c \
  plugin/passes/rotate/rotate.c \
  plugin/passes/compare/compare.c

core_sources += $(peepholes) \
  plugin/passes/passes.c \
  plugin/passes/passes.h \
  plugin/passes/peephole.h \
  plugin/passes/sweep.c \
  plugin/passes/sweep.h

BUILT_SOURCES += plugin/passes/peepholes.h
CLEANFILES += plugin/passes/peepholes.h
EXTRA_DIST += plugin/passes/list-peepholes.sh

plugin/passes/peepholes.h: $(srcdir)/plugin/passes/list-peepholes.sh $(srcdir)/plugin/passes/local.mk
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(SHELL) $< $(peepholes) >$@.new && mv $@.new $@

include plugin/passes/extend/local.mk
include plugin/passes/rotate/local.mk
include plugin/passes/compare/local.mk
include plugin/passes/schedule/local.mk
