# Sourced by the scripts beside it: the programs that pip cannot install.

PATH=$PATH:$PWD/build/tools/bin

# Makes an environment in the folder $1, with the packages that follow.
from_conda_forge() {
  local conda
  if ! conda=$(command -v micromamba || command -v conda); then
    echo "install micromamba or conda, to fetch ${*:2} with" >&2
    exit 1
  fi
  "$conda" create --yes --quiet --override-channels --channel conda-forge --prefix "$@" >/dev/null
}

# Without a browser, the report's tests would be skipped.
need_chromium() {
  command -v chromium >/dev/null && return
  local as_root=$([[ $EUID == 0 ]] || echo sudo)
  $as_root apt-get update -qq
  $as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends chromium >/dev/null
}

need_linters() {
  hash actionlint shellcheck 2>/dev/null || from_conda_forge "$PWD/build/tools" actionlint shellcheck
}
