#!/bin/sh
# make-venv.sh [dev]
# Installs Rami in .venv, at the versions in constraints.txt, unless that is already done.
set -eu

extra=${1:-}

fail() {
    echo "$1" >&2
    exit 1
}

is_recent() {
    "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
}

find_python() {
    if [ -n "${PYTHON:-}" ]; then
        is_recent "$PYTHON" || fail "PYTHON=$PYTHON is not Python 3.11 or later."
        echo "$PYTHON"
        return
    fi
    for name in python3 python3.13 python3.12 python3.11 python3.14 python; do
        is_recent "$name" && echo "$name" && return
    done
    fail "Rami needs Python 3.11 or later. Install it, or name it: make PYTHON=/path/to/python"
}

create() {
    python=$(find_python)
    # Debian and Ubuntu ship this part of Python separately.
    if ! "$python" -c 'import ensurepip' 2>/dev/null; then
        package=$("$python" -c 'import sys; print("python%d.%d-venv" % sys.version_info[:2])')
        sh scripts/install-package.sh "Python's venv module" "apt-get:$package" ||
            fail "Python's venv module is missing. Get it with: sudo apt-get install $package"
    fi
    "$python" -m venv --clear .venv
}

# A virtual environment survives neither the loss of its Python nor a move.
is_usable() {
    [ -x .venv/bin/pip ] && is_recent .venv/bin/python &&
        { [ ! -f .venv/made-in ] || [ "$(cat .venv/made-in)" = "$(pwd -P)" ]; }
}

is_usable || create
pwd -P >.venv/made-in

stamp=.venv/installed${extra:+-$extra}
wanted=$(cat pyproject.toml constraints.txt | cksum)
[ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ] || exit 0

echo "Installing Rami${extra:+ and its tools} in .venv ..." >&2
.venv/bin/python -m pip install --quiet --disable-pip-version-check \
    --constraint constraints.txt --editable ".${extra:+[$extra]}"
echo "$wanted" | tee "$stamp" >.venv/installed
