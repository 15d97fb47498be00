#!/bin/sh
# Gets Redis or Valkey, 7 or later. Failing that it says how to, and succeeds: most tests run without.
set -u

has_redis() {
    for server in redis-server valkey-server; do
        "$server" --version 2>/dev/null | grep -Eq ' v=([7-9]|[1-9][0-9])\.' && return 0
    done
    return 1
}

has_redis && exit 0
sh scripts/install-package.sh "Redis 7 or later" \
    apt-get:redis-server dnf:valkey dnf:redis pacman:valkey zypper:valkey apk:redis brew:redis
has_redis && exit 0

# This needs no root. The Makefile has .tools/bin on PATH.
for conda in micromamba mamba conda; do
    command -v "$conda" >/dev/null || continue
    echo "Getting Valkey from conda-forge with $conda, into .tools" >&2
    "$conda" create -q -y -p "$PWD/.tools/valkey" -c conda-forge valkey-server >&2 &&
        mkdir -p .tools/bin && ln -sf ../valkey/bin/valkey-server .tools/bin/ && exit 0
done

cat >&2 <<'END'
Redis 7 or later is not installed. Until it is, the tests that need it are skipped, and Rami runs only
as `make run ARGS=--temporary`, which keeps no game.
Get it with one of these, or from https://redis.io or https://valkey.io:
    sudo apt-get install redis-server    (Debian 12, Ubuntu 24.04, or later)
    sudo dnf install valkey              (Fedora)
    brew install redis                   (macOS)
    conda install -c conda-forge valkey-server
END
