# shellcheck shell=bash
# Sourced by run, run-tests and .ci/run: installs packages and builds. All chatter goes to standard error.
# It keeps to what the bash 3.2 of macOS has: no mapfile, and an empty array counts as unset.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

is_debian() { command -v dpkg-query >/dev/null && command -v apt-get >/dev/null; }

# The packages that tools/packages.txt lists for the given purposes.
packages_for() {
  local purpose
  for purpose in "$@"; do
    # Node often comes from elsewhere, and Debian's npm would conflict with that.
    if [ "$purpose" = tests ] && ! command -v npm >/dev/null; then printf '%s\n' nodejs npm; fi
    awk -v purpose="$purpose" '$1 == purpose { for (i = 2; i <= NF; i++) print $i }' "$root/tools/packages.txt"
  done
}

name_packages() {
  echo "Waydown needs these packages, or your system's equivalents (the names are Debian's):"
  printf '%s\n' "$@" | xargs | fold -s -w 100 | sed 's/^/  /'
} >&2

install_packages() {
  local name wanted=() missing=() as_root=()
  for name in $(packages_for "$@"); do wanted+=("$name"); done
  needed_packages+=("${wanted[@]}")
  is_debian || return 0
  while read -r name; do missing+=("$name"); done < <(printf '%s\n' "${wanted[@]}" | grep -vxFf <(
    dpkg-query -W -f '${db:Status-Status} ${Package}\n' | sed -n 's/^installed //p'))
  [ "${#missing[@]}" -gt 0 ] || return 0
  echo "Installing: ${missing[*]}"
  [ "$(id -u)" -eq 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq || true # an unreachable source need not be one that we use
  if ! "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"; then
    name_packages "${missing[@]}"
    exit 2
  fi
} >&2 </dev/null
needed_packages=()

# configure FOLDER [CMAKE ARGUMENTS]. A folder that is configured already keeps its generator and settings.
configure() {
  local folder=$1 first_time=() output
  shift
  if [ ! -f "$folder/CMakeCache.txt" ]; then
    # A unity build halves the first build. Configure with plain CMake for quicker rebuilds.
    first_time=(-DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=16)
    if command -v ninja >/dev/null; then first_time+=(-G Ninja); fi
  fi
  if ! output=$(cmake -S "$root" -B "$folder" ${first_time[@]+"${first_time[@]}"} "$@" 2>&1); then
    echo "$output"
    name_packages "${needed_packages[@]}"
    exit 2
  fi
} >&2 </dev/null

cores() { getconf _NPROCESSORS_ONLN; }

# build FOLDER [TARGETS]
build() {
  local folder=$1
  shift
  cmake --build "$folder" --parallel "$(cores)" --target "${@:-all}"
} >&2 </dev/null
