EXTRA_DIST += testsuite/audit
