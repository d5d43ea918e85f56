EXTRA_DIST += testsuite/report
check_DATA = testsuite/bench/count-blocks.so
script_tests += \
  testsuite/report/bisect_test.py \
  testsuite/report/browser_test.py \
  testsuite/report/links_test.py \
  testsuite/report/plugin_test.py \
  testsuite/report/savings_test.py \
  testsuite/report/shipped_test.py \
  testsuite/report/stamp_test.py \
  testsuite/report/summary_test.py
