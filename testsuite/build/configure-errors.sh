#!/bin/sh
# When something is missing, configure stops and names the package to install.
set -eu
source=$(cd "${srcdir:?}" && pwd)
# Configure refuses to run outside a tree that is configured in place.
[ ! -f "$source/config.status" ] || exit 77
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Usage: refuses MESSAGE ARGUMENT...
refuses() {
  message=$1
  shift
  if "$source/configure" --quiet "$@" 2>errors || ! grep "error: .*$message" errors; then
    echo "configure $* did not stop with: $message"
    cat errors
    exit 1
  fi
}

cat >bare-gcc <<'END'
#!/bin/sh
case $1 in
  -dumpmachine) echo "$PRETENDED_TARGET" ;;
  -dumpversion) echo "${PRETENDED_VERSION:-12}" ;;
  *) echo plugin ;;
esac
END
chmod +x bare-gcc

refuses 'install libgmp-dev' ac_cv_header_gmp_h=no
refuses 'cannot run ./absent-gcc' --with-target-gcc=./absent-gcc
refuses 'install gcc-12-plugin-dev' --with-target-gcc=./bare-gcc PRETENDED_TARGET=s390x-linux-gnu
refuses 'is GCC 9.5.0; install GCC 11' --with-target-gcc=./bare-gcc PRETENDED_TARGET=s390x-linux-gnu \
  PRETENDED_VERSION=9.5.0
refuses 'neither POWER nor z' --with-target-gcc=./bare-gcc PRETENDED_TARGET=mips-linux-gnu
