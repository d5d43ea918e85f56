core_sources += \
  plugin/graph/edit.h \
  plugin/graph/expr.h \
  plugin/graph/graph.h
