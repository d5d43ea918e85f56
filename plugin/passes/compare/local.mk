core_sources += \
  plugin/passes/compare/predicate.c \
  plugin/passes/compare/predicate.h \
  plugin/passes/compare/source.c \
  plugin/passes/compare/source.h \
  plugin/passes/compare/state.c \
  plugin/passes/compare/state.h \
  plugin/passes/compare/test.c \
  plugin/passes/compare/test.h \
  plugin/passes/compare/value.c \
  plugin/passes/compare/value.h

unit_tests += testsuite/unit/compare/predicate-test
