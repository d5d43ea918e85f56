peepholes += \
  plugin/passes/compare/counter.c \
  plugin/passes/compare/decide.c \
  plugin/passes/compare/restate.c \
  plugin/passes/compare/constant.c \
  plugin/passes/compare/narrow.c \
  plugin/passes/compare/reuse.c \
  plugin/passes/compare/ones.c \
  plugin/passes/compare/storage.c \
  plugin/passes/compare/fuse.c \
  plugin/passes/compare/defer.c \
  plugin/passes/compare/carry.c \
  plugin/passes/compare/carry-in.c \
  plugin/passes/compare/words.c \
  plugin/passes/compare/order.c \
  plugin/passes/compare/addend.c \
  plugin/passes/compare/choice.c

core_sources += \
  plugin/passes/compare/pairs.c \
  plugin/passes/compare/pairs.h \
  plugin/passes/compare/predicate.c \
  plugin/passes/compare/predicate.h \
  plugin/passes/compare/source.c \
  plugin/passes/compare/source.h \
  plugin/passes/compare/state.c \
  plugin/passes/compare/state.h \
  plugin/passes/compare/test.c \
  plugin/passes/compare/test.h \
  plugin/passes/compare/truth.c \
  plugin/passes/compare/truth.h \
  plugin/passes/compare/value.c \
  plugin/passes/compare/value.h

unit_tests += testsuite/unit/compare/predicate-test
