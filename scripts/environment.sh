# Sourced by the scripts beside it. Keeps .venv in step with the pinned requirements.

root=$(cd "$(dirname "$0")/.." && pwd -P)
venv=$root/.venv

fail() {
  echo "$1" >&2
  exit 1
}

is_new_enough() {
  "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
}

find_python() {
  for candidate in ${PYTHON:-python3 python python3.14 python3.13 python3.12 python3.11}; do
    is_new_enough "$candidate" && echo "$candidate" && return
  done
  found=$("${PYTHON:-python3}" --version 2>/dev/null) || found="none"
  fail "Shaka needs Python 3.11 or later, and found $found. Install one, or name it in PYTHON."
}

make_venv() {
  # The commands in a virtual environment hold its path, so one that was moved is made anew.
  if is_new_enough "$venv/bin/python" && grep -qF "$venv" "$venv/bin/pip" 2>/dev/null; then
    return
  fi
  python=$(find_python) || exit
  "$python" -m venv --clear "$venv" >/dev/null ||
    fail "Could not make $venv. On Debian or Ubuntu, install the package python3-venv."
}

# install_pins NAME [PIP_ARGUMENT...] installs requirements/NAME.txt, unless that is done already.
install_pins() {
  pins=$root/requirements/$1.txt
  marker=$venv/.installed-$1
  shift
  wanted=$(cat "$pins" "$root/pyproject.toml" | cksum)
  [ "$(cat "$marker" 2>/dev/null)" = "$wanted" ] && return
  echo "Installing ${pins#"$root"/} into .venv ..." >&2
  "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --no-deps \
    --requirement "$pins" "$@" || fail "The installation failed. Mend the cause above and run this again."
  echo "$wanted" >"$marker"
}

install_shaka() {
  install_pins runtime --editable "$root"
}

install_dev() {
  install_shaka
  install_pins dev --no-compile
}

make_venv
