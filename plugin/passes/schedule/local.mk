core_sources += \
  plugin/passes/schedule/crossing.c \
  plugin/passes/schedule/ops.c \
  plugin/passes/schedule/reorder.c \
  plugin/passes/schedule/pass.c \
  plugin/passes/schedule/pass.h \
  plugin/passes/schedule/scheduler.h \
  plugin/passes/schedule/exact.c \
  plugin/passes/schedule/flow.c \
  plugin/passes/schedule/flow.h \
  plugin/passes/schedule/list.c \
  plugin/passes/schedule/moves.c \
  plugin/passes/schedule/pipeline.c \
  plugin/passes/schedule/pipeline.h \
  plugin/passes/schedule/region.h \
  plugin/passes/schedule/schedule.c \
  plugin/passes/schedule/schedule.h \
  plugin/passes/schedule/search.c \
  plugin/passes/schedule/search.h \
  plugin/passes/schedule/shorten.c \
  plugin/passes/schedule/shorten.h \
  plugin/passes/schedule/bypass.c \
  plugin/passes/schedule/reassociate.c \
  plugin/passes/schedule/whole-write.c \
  plugin/passes/schedule/fillers.c \
  plugin/passes/schedule/steady.c \
  plugin/passes/schedule/timeline.c \
  plugin/passes/schedule/values.c \
  plugin/passes/schedule/values.h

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
