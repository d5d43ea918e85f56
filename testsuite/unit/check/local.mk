unit_tests += \
  testsuite/unit/analysis/hidden-effects-test \
  testsuite/unit/check/bytes-test \
  testsuite/unit/check/edits-test \
  testsuite/unit/check/layout-test \
  testsuite/unit/check/motion-test \
  testsuite/unit/check/overflow-test \
  testsuite/unit/check/paths-test \
  testsuite/unit/check/prover-test \
  testsuite/unit/check/random-edits-test \
  testsuite/unit/check/registers-test \
  testsuite/unit/check/settings-test \
  testsuite/unit/edit/laws-test \
  testsuite/unit/edit/old-values-test \
  testsuite/unit/ir/graph-test \
  testsuite/unit/select/select-test
check_builder = testsuite/unit/check/builder.c testsuite/unit/check/builder.h \
  testsuite/unit/check/twins.h
check_reference = $(check_builder) \
  testsuite/unit/check/generator.c \
  testsuite/unit/check/generator.h \
  testsuite/unit/check/interpreter.c \
  testsuite/unit/check/interpreter.h
testsuite_unit_check_prover_test_SOURCES = testsuite/unit/check/prover-test.c $(check_reference)
testsuite_unit_check_random_edits_test_SOURCES = \
  testsuite/unit/check/random-edits-test.c $(check_reference)
testsuite_unit_check_edits_test_SOURCES = testsuite/unit/check/edits-test.c $(check_builder)
testsuite_unit_analysis_hidden_effects_test_SOURCES = \
  testsuite/unit/analysis/hidden-effects-test.c $(check_builder)
testsuite_unit_check_layout_test_SOURCES = testsuite/unit/check/layout-test.c $(check_builder)
testsuite_unit_check_motion_test_SOURCES = \
  testsuite/unit/check/motion-test.c $(check_reference)
testsuite_unit_check_overflow_test_SOURCES = testsuite/unit/check/overflow-test.c $(check_builder)
testsuite_unit_check_paths_test_SOURCES = \
  testsuite/unit/check/paths-test.c $(check_builder)
testsuite_unit_edit_laws_test_SOURCES = \
  testsuite/unit/edit/laws-test.c $(check_builder)
testsuite_unit_edit_old_values_test_SOURCES = \
  testsuite/unit/edit/old-values-test.c $(check_builder)
testsuite_unit_ir_graph_test_SOURCES = \
  testsuite/unit/ir/graph-test.c $(check_reference)
testsuite_unit_select_select_test_SOURCES = \
  testsuite/unit/select/select-test.c $(check_builder)
testsuite_unit_check_registers_test_SOURCES = \
  testsuite/unit/check/registers-test.c $(check_builder)
testsuite_unit_check_bytes_test_SOURCES = testsuite/unit/check/bytes-test.c $(check_builder)
