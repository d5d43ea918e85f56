core_sources += \
  plugin/schedule/exact.c \
  plugin/schedule/flow.c \
  plugin/schedule/flow.h \
  plugin/schedule/list.c \
  plugin/schedule/moves.c \
  plugin/schedule/pipeline.c \
  plugin/schedule/pipeline.h \
  plugin/schedule/pressure.c \
  plugin/schedule/pressure.h \
  plugin/schedule/region.h \
  plugin/schedule/schedule.c \
  plugin/schedule/schedule.h \
  plugin/schedule/search.c \
  plugin/schedule/search.h \
  plugin/schedule/timeline.c \
  plugin/schedule/timeline.h \
  plugin/schedule/values.c \
  plugin/schedule/values.h

bridge_files += \
  plugin/gcc/schedule/constraints.cc \
  plugin/gcc/schedule/constraints.h \
  plugin/gcc/schedule/crossing.cc \
  plugin/gcc/schedule/crossing.h \
  plugin/gcc/schedule/motion.cc \
  plugin/gcc/schedule/motion.h \
  plugin/gcc/schedule/passes.h \
  plugin/gcc/schedule/pressure.cc \
  plugin/gcc/schedule/renaming.cc \
  plugin/gcc/schedule/renaming.h \
  plugin/gcc/schedule/reorder.cc \
  plugin/gcc/schedule/reorder.h \
  plugin/gcc/schedule/scheduler.cc \
  plugin/gcc/schedule/timed-insn.cc \
  plugin/gcc/schedule/timed-insn.h

tool_sources += plugin/tool/show-block.c plugin/tool/show-block.h

unit_tests += testsuite/unit/schedule/pipeline-test testsuite/unit/schedule/search-test
EXTRA_DIST += testsuite/unit/schedule/sample.h

EXTRA_DIST += testsuite/shell/common.sh testsuite/shell/varied.c
script_tests += \
  testsuite/schedule/descriptions.sh \
  testsuite/schedule/groups.py \
  testsuite/schedule/show-block.sh \
  testsuite/shell/arguments.sh \
  testsuite/shell/identify.sh
