#!/bin/sh
# A distcc server that offers a compiler with the plugin gives the same object as a local build.
# shellcheck source=testsuite/distro/common.sh
. "${srcdir:?}/testsuite/distro/common.sh"
skip_without distcc distccd

# Distcc lets no client choose a server's plugins, so the server's owner lists a wrapper.
mkdir bin state
touch server.log
wrapper=isaopt-$target-gcc
printf '#!/bin/sh\nexec %s -specs=%s "$@"\n' "$driver" "$PWD/isaopt.specs" >"bin/$wrapper"
echo "$PWD/bin/$wrapper" >commands
# Started by root, the server becomes another user.
cp "$plugin" isaopt.so
sed -i "s|$plugin|$PWD/isaopt.so|" "$specs"
chmod -R a+rX . && chmod a+x "bin/$wrapper"

port=$("$PYTHON" -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
DISTCC_CMDLIST=$PWD/commands TMPDIR=/tmp distccd --daemon --no-detach --listen 127.0.0.1 \
  --allow 127.0.0.1 --port "$port" --jobs 1 --log-stderr --log-level info 2>server.log &
server=$!
trap 'kill "$server"; cat server.log; rm -rf "$scratch"' EXIT
for _ in $(seq 100); do
  grep -q 'listening on' server.log && break
  sleep 0.1
done

export PATH="$PWD/bin:$PATH" DISTCC_DIR="$PWD/state" DISTCC_HOSTS="127.0.0.1:$port"
"$driver" -O2 -c "$example" -o stock.o
"$driver" -O2 -c "$example" -o local.o -specs="$specs"
! cmp -s stock.o local.o || fail "the plugin changed nothing"

DISTCC_FALLBACK=0 distcc "$wrapper" -O2 -c "$example" -o remote.o
cmp local.o remote.o

# With the flag itself on the command line, distcc compiles here instead.
distcc "$driver" -O2 -c "$example" -o declined.o -specs="$specs"
cmp local.o declined.o
