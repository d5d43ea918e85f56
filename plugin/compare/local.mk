core_sources += \
  plugin/compare/answer.c \
  plugin/compare/answer.h \
  plugin/compare/carry.c \
  plugin/compare/compare.c \
  plugin/compare/compare.h \
  plugin/compare/counter.c \
  plugin/compare/decide.c \
  plugin/compare/defer.c \
  plugin/compare/narrow.c \
  plugin/compare/pass.h \
  plugin/compare/question.c \
  plugin/compare/question.h \
  plugin/compare/restate.c \
  plugin/compare/reuse.c \
  plugin/compare/test.c \
  plugin/compare/test.h \
  plugin/compare/value.c \
  plugin/compare/value.h

unit_tests += testsuite/unit/compare/question-test
