peepholes += \
  plugin/passes/rotate/reselect.c \
  plugin/passes/rotate/bypass.c

core_sources += \
  plugin/passes/rotate/attempt.h \
  plugin/passes/rotate/effect.c \
  plugin/passes/rotate/effect.h \
  plugin/passes/rotate/emit.c \
  plugin/passes/rotate/emit.h \
  plugin/passes/rotate/evaluate.c \
  plugin/passes/rotate/form.c \
  plugin/passes/rotate/form.h \
  plugin/passes/rotate/merge.c \
  plugin/passes/rotate/origins.c \
  plugin/passes/rotate/origins.h \
  plugin/passes/rotate/search.c \
  plugin/passes/rotate/search.h \
  plugin/passes/rotate/shape.c \
  plugin/passes/rotate/shape.h \
  plugin/passes/rotate/root.c \
  plugin/passes/rotate/root.h \
  plugin/passes/rotate/trace.c \
  plugin/passes/rotate/trace.h \
  plugin/passes/rotate/tree.c \
  plugin/passes/rotate/tree.h \
  plugin/passes/rotate/unary.c

unit_tests += testsuite/unit/rotate/search-test testsuite/unit/rotate/trace-test
testsuite_unit_rotate_trace_test_SOURCES = testsuite/unit/rotate/trace-test.c \
  testsuite/unit/check/interpreter.c \
  testsuite/unit/check/interpreter.h
