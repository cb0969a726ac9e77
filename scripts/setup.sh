# shellcheck shell=bash
# Sourced by ./farside, ./check and .ci/run. Installs environment.yml into .env and defines `build`.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

find_installer() {
  command -v micromamba || command -v mamba || command -v conda || {
    local platform own=$root/build/micromamba
    case $(uname -sm) in
      "Linux x86_64") platform=linux-64 ;;
      "Linux aarch64") platform=linux-aarch64 ;;
      "Darwin x86_64") platform=osx-64 ;;
      "Darwin arm64") platform=osx-arm64 ;;
      *) echo "farside: install micromamba, mamba or conda, and run this again" >&2 && return 1 ;;
    esac
    mkdir -p "$root/build"
    curl -fsSL -o "$own" "https://github.com/mamba-org/micromamba-releases/releases/latest/download/micromamba-$platform" &&
      chmod +x "$own" && echo "$own"
  }
}

install_environment() {
  cmp -s "$root/environment.yml" "$root/.env/installed.yml" && return
  echo "farside: installing the dependencies into $root/.env" >&2
  local installer
  installer=$(find_installer)
  rm -rf "$root/.env" "$root/build/CMakeCache.txt" "$root/build/build.ninja"
  "$installer" env create --yes --quiet --prefix "$root/.env" --file "$root/environment.yml" >&2
  cp "$root/environment.yml" "$root/.env/installed.yml"
}

# build [TARGET...]: everything, if no target is named.
build() (
  cd "$root" || exit
  [ -f build/build.ninja ] || .env/bin/cmake --preset default --log-level=WARNING || exit
  .env/bin/cmake --build --preset default ${1:+--target "$@"}
)

install_environment
