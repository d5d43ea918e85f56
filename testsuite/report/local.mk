EXTRA_DIST += testsuite/report
script_tests += \
  testsuite/report/bisect_test.py \
  testsuite/report/browser_test.py \
  testsuite/report/plugin_test.py \
  testsuite/report/summary_test.py
