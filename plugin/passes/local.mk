# Each pass adds its own, which are tried in that order.
peepholes =
peephole_passes = extend rotate compare memory loop registers
peephole_lists = $(peephole_passes:%=$(srcdir)/plugin/passes/%/local.mk)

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

plugin/passes/peepholes.h: $(srcdir)/plugin/passes/list-peepholes.sh $(peephole_lists)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(SHELL) $< '$(peephole_passes)' $(peepholes) >$@.new && mv $@.new $@

include plugin/passes/extend/local.mk
include plugin/passes/rotate/local.mk
include plugin/passes/compare/local.mk
include plugin/passes/schedule/local.mk
include plugin/passes/registers/local.mk
include plugin/passes/loop/local.mk
include plugin/passes/memory/local.mk
