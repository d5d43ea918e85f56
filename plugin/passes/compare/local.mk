core_sources += \
  plugin/passes/compare/answer.c \
  plugin/passes/compare/answer.h \
  plugin/passes/compare/carry.c \
  plugin/passes/compare/counter.c \
  plugin/passes/compare/decide.c \
  plugin/passes/compare/defer.c \
  plugin/passes/compare/narrow.c \
  plugin/passes/compare/pass.h \
  plugin/passes/compare/question.c \
  plugin/passes/compare/question.h \
  plugin/passes/compare/restate.c \
  plugin/passes/compare/reuse.c \
  plugin/passes/compare/test.c \
  plugin/passes/compare/test.h \
  plugin/passes/compare/value.c \
  plugin/passes/compare/value.h

unit_tests += testsuite/unit/compare/question-test
