#!/bin/sh
# Only a pass is counted as one.
# shellcheck source=testsuite/distro/common.sh
. "${srcdir:?}/testsuite/distro/common.sh"

printf '%s: a check\n' PASS XFAIL XFAIL UNSUPPORTED >isaopt.sum
printf ':test-result: %s\n' PASS XFAIL SKIP >script.trs
counts=$("$source/testsuite/tools/count-results" 0)
[ "$counts" = '2 passed, 0 failed, 3 expected failures, 2 skipped' ] || fail "$counts"
echo 'XPASS: a check' >>isaopt.sum
! "$source/testsuite/tools/count-results" 0 || fail "an unexpected pass is no failure"
