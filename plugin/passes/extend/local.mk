peepholes += \
  plugin/passes/extend/trim.c \
  plugin/passes/extend/loads.c \
  plugin/passes/extend/fold.c \
  plugin/passes/extend/narrow-compare.c

core_sources += \
  plugin/passes/extend/copies.c \
  plugin/passes/extend/copies.h \
  plugin/passes/extend/indices.c \
  plugin/passes/extend/indices.h \
  plugin/passes/extend/interface.c \
  plugin/passes/extend/interface.h \
  plugin/passes/extend/sink.c \
  plugin/passes/extend/sink.h \
  plugin/passes/extend/trim.h
