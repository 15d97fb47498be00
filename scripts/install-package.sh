#!/bin/sh
# install-package.sh WHAT MANAGER:PACKAGE...
# Installs the first of the packages that a package manager here can, saying so first.
set -u

[ "${SYSTEM_PACKAGES:-on}" != off ] || exit 1
what=$1
shift

for choice in "$@"; do
    manager=${choice%%:*} package=${choice#*:}
    command -v "$manager" >/dev/null || continue

    if [ "$manager" = brew ] || [ "$(id -u)" = 0 ]; then
        sudo=
    elif ! command -v sudo >/dev/null; then
        continue
    elif [ -t 0 ]; then
        sudo="sudo "
    else
        sudo="sudo -n " # Nobody is there to type a password.
    fi

    case $manager in
        apk) install="apk add" ;;
        brew) install="brew install" ;;
        pacman) install="pacman -S --noconfirm" ;;
        *) install="$manager install -y" ;;
    esac

    echo "$what is missing. Installing it with: $sudo$install $package" >&2
    # A new machine has no package lists. If only some fail to load, the rest may still do.
    [ "$manager" != apt-get ] || $sudo apt-get update -qq
    $sudo $install "$package" && exit 0
done
exit 1
