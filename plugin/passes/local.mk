# Those of one pass are tried in this order.
peepholes = \
  plugin/passes/extend/trim.c \
  plugin/passes/extend/loads.c \
  plugin/passes/extend/fold.c \
  plugin/passes/rotate/reselect.c \
  plugin/passes/rotate/bypass.c \
  plugin/passes/compare/counter.c \
  plugin/passes/compare/decide.c \
  plugin/passes/compare/restate.c \
  plugin/passes/compare/constant.c \
  plugin/passes/compare/narrow.c \
  plugin/passes/compare/reuse.c \
  plugin/passes/compare/fuse.c \
  plugin/passes/compare/defer.c \
  plugin/passes/compare/carry.c

core_sources += $(peepholes) \
  plugin/passes/passes.c \
  plugin/passes/passes.h \
  plugin/passes/peephole.h \
  plugin/passes/sweep.c \
  plugin/passes/sweep.h

BUILT_SOURCES += plugin/passes/peepholes.h
CLEANFILES += plugin/passes/peepholes.h
$(srcdir)/plugin/passes/passes.c: | plugin/passes/peepholes.h
EXTRA_DIST += plugin/passes/list-peepholes.sh

plugin/passes/peepholes.h: $(srcdir)/plugin/passes/list-peepholes.sh $(srcdir)/plugin/passes/local.mk
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(SHELL) $< $(peepholes) >$@.new && mv $@.new $@

include plugin/passes/extend/local.mk
include plugin/passes/rotate/local.mk
include plugin/passes/compare/local.mk
include plugin/passes/schedule/local.mk
