EXTRA_DIST += testsuite/rebuild
script_tests += testsuite/rebuild/selftest.py

PHONY_TARGETS += rebuild clean-rebuild
rebuild: all
	@$(test_environment) MAKEFLAGS= MAKELEVEL= $(PYTHON) -P -m rebuild $(PACKAGES) \
	  $(if $(COMPILERS),--compilers='$(COMPILERS)') $(if $(JOBS),--jobs='$(JOBS)')

clean-local: clean-rebuild
clean-rebuild:
	rm -rf rebuild
