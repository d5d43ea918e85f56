core_sources += \
  plugin/passes/schedule/exact.c \
  plugin/passes/schedule/flow.c \
  plugin/passes/schedule/flow.h \
  plugin/passes/schedule/list.c \
  plugin/passes/schedule/moves.c \
  plugin/passes/schedule/pipeline.c \
  plugin/passes/schedule/pipeline.h \
  plugin/passes/schedule/pressure.c \
  plugin/passes/schedule/pressure.h \
  plugin/passes/schedule/region.h \
  plugin/passes/schedule/schedule.c \
  plugin/passes/schedule/schedule.h \
  plugin/passes/schedule/search.c \
  plugin/passes/schedule/search.h \
  plugin/passes/schedule/timeline.c \
  plugin/passes/schedule/timeline.h \
  plugin/passes/schedule/values.c \
  plugin/passes/schedule/values.h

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
