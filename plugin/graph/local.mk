core_sources += \
  plugin/graph/edit.c \
  plugin/graph/edit.h \
  plugin/graph/expr.c \
  plugin/graph/expr.h \
  plugin/graph/graph.c \
  plugin/graph/graph.h \
  plugin/graph/insn.c \
  plugin/graph/print.c
