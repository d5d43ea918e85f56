core_sources += \
  plugin/rotate/attempt.h \
  plugin/rotate/effect.c \
  plugin/rotate/effect.h \
  plugin/rotate/emit.c \
  plugin/rotate/emit.h \
  plugin/rotate/evaluate.c \
  plugin/rotate/form.c \
  plugin/rotate/form.h \
  plugin/rotate/merge.c \
  plugin/rotate/origins.c \
  plugin/rotate/origins.h \
  plugin/rotate/rotate.c \
  plugin/rotate/rotate.h \
  plugin/rotate/search.c \
  plugin/rotate/search.h \
  plugin/rotate/shape.c \
  plugin/rotate/shape.h \
  plugin/rotate/trace.c \
  plugin/rotate/trace.h \
  plugin/rotate/tree.c \
  plugin/rotate/tree.h \
  plugin/rotate/unary.c
bridge_files += plugin/gcc/propose-rotate.cc plugin/gcc/propose-rotate.h
bridge_power_files += plugin/gcc/power/rotates.cc
bridge_z_files += plugin/gcc/z/rotates.cc

unit_tests += testsuite/unit/rotate/search-test testsuite/unit/rotate/trace-test
testsuite_unit_rotate_trace_test_SOURCES = testsuite/unit/rotate/trace-test.c \
  testsuite/unit/check/interpreter.c \
  testsuite/unit/check/interpreter.h
