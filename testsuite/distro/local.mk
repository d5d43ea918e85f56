EXTRA_DIST += testsuite/distro
script_tests += \
  testsuite/distro/ccache.sh \
  testsuite/distro/count-results.sh \
  testsuite/distro/distcc.sh \
  testsuite/distro/languages.sh \
  testsuite/distro/loader.sh \
  testsuite/distro/lto-settings.sh \
  testsuite/distro/lto.sh \
  testsuite/distro/man-pages.sh \
  testsuite/distro/preprocessing.sh \
  testsuite/distro/rebuild.sh \
  testsuite/distro/rebuild_test.py \
  testsuite/distro/recipes.sh \
  testsuite/distro/reproducible.sh \
  testsuite/distro/spellings.sh

EXTRA_DIST += debian/changelog debian/control debian/copyright debian/isaopt.install \
  debian/isaopt.links debian/rules debian/source

PHONY_TARGETS += packages check-packages
packages: dist
	@$(srcdir)/testsuite/distro/build-packages $(distdir).tar.gz packages $(DPKG_FLAGS)
check-packages: packages
	@$(test_environment) $(srcdir)/testsuite/distro/installations.sh $(distdir).tar.gz packages
