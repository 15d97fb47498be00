#!/bin/sh
# Gets Redis or Valkey, 7 or later. Failing that it says how to, and succeeds: Rami runs without.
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

cat >&2 <<'END'
Redis 7 or later is not installed. Until it is, no game is kept and the tests that need it are
skipped. Get it with one of these, or from https://redis.io or https://valkey.io:
    sudo apt-get install redis-server    (Debian 12, Ubuntu 24.04, or later)
    sudo dnf install valkey              (Fedora)
    brew install redis                   (macOS)
    conda install -c conda-forge valkey-server
END
