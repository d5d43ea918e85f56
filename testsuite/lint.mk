# `make lint` runs each language's linters on the files that git tracks. For one file:
# `make tidy/plugin/ir/expr.c`.

tracked = $(shell git -C $(srcdir) ls-files $1 2>/dev/null)
shell_scripts = $(shell git -C $(srcdir) grep -l '^\#!/bin/\(ba\)\?sh' -- ':!*.py' ':!*.md')
tidy_targets = $(addprefix tidy/,$(call tracked,'*.c' '*.cc'))
linters = lint-format lint-tidy lint-python lint-shell lint-lua lint-javascript \
  lint-dist

.PHONY: lint $(linters)
lint: $(linters)

lint-format:
	cd $(srcdir) && clang-format --dry-run --Werror $(call tracked,'*.c' '*.cc' '*.h')

lint-tidy:
	@$(MAKE) $(AM_MAKEFLAGS) $(tidy_targets)

# Clang counts the warnings that it hides in system headers; only findings are shown.
# With its default budget for each function, the analyzer would take most of CI's time.
tidy_flags = -w -Xclang -analyzer-config -Xclang max-nodes=15000
tidy = findings=$$(clang-tidy --quiet $< -- $(tidy_flags) $1 2>&1) || { echo "$$findings"; false; }
first_compiler_of = $(firstword $(foreach each,$(TARGET_COMPILERS), \
  $(if $(findstring :$1:,$(each)),$(each))))
bridge_family = $(if $(findstring /z/,$<),z,power)

tidy/%.c: %.c | $(BUILT_SOURCES)
	@$(call tidy,-std=c11 $(DEFS) $(AM_CPPFLAGS) $(loader_defines))

tidy/%.cc: %.cc | $(BUILT_SOURCES)
	@$(call tidy,$(call bridge_flags,$(call first_compiler_of,$(bridge_family))))

# Compiled tests are read as for POWER unless they are only for z. They provoke the compiler on
# purpose, and have their own list of checks.
compiled_test_flags = -I$(srcdir)/testsuite/isaopt.dg --target=$$(grep -q \
  'dg-do.*target s390x[^ ]* }' $< && echo s390x || echo powerpc64le)-linux-gnu

tidy/testsuite/isaopt.dg/%.c: testsuite/isaopt.dg/%.c
	@$(call tidy,$(compiled_test_flags))

tidy/testsuite/isaopt.dg/%.cc: testsuite/isaopt.dg/%.cc
	@$(call tidy,$(compiled_test_flags))

workload_flags = -isystem /usr/include/cjson -isystem /usr/include/stb

tidy/testsuite/bench/workloads/%.c: testsuite/bench/workloads/%.c
	@$(call tidy,$(workload_flags))

tidy/testsuite/bench/workloads/%.cc: testsuite/bench/workloads/%.cc
	@$(call tidy,$(workload_flags))

tidy/testsuite/distro/%.cc: testsuite/distro/%.cc
	@$(call tidy,-std=c++17)

tidy/plugin/rebuild/%.c: plugin/rebuild/%.c
	@$(call tidy,-DEMULATOR='"qemu"' -DPREFIX='"/"')

python_folders = . ../plugin/rebuild
lint-python:
	cd $(srcdir)/testsuite && black --config pyproject.toml --quiet --diff --check $(python_folders) && \
	  flake8 --max-line-length=100 --extend-ignore=E203 $(python_folders) && \
	  mypy --no-error-summary --cache-dir=/dev/null $(python_folders)

lint-shell:
	cd $(srcdir) && shellcheck $(shell_scripts)

lint-lua:
	cd $(srcdir) && luacheck --quiet $(call tracked,'*.lua')

lint-javascript:
	cd $(srcdir) && NODE_PATH=/usr/share/nodejs \
	  eslint --format unix --no-eslintrc --config testsuite/eslint.json $(call tracked,'*.js')

# What git tracks, `make dist` ships.
lint-dist:
	@$(MAKE) $(AM_MAKEFLAGS) distdir distdir=lint-dist >/dev/null
	@status=0; for file in $(call tracked,':!.gitignore' ':!.ci'); do \
	  test -e lint-dist/$$file || { echo "$$file is in no list of a local.mk"; status=1; }; \
	done; rm -rf lint-dist; exit $$status
