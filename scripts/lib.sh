# shellcheck shell=bash
# What the project's scripts share: finding, and if need be installing, what they depend on.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Environments from conda-forge. Root's must be readable by the user that runs the test server.
if [ "$(id -u)" = 0 ]; then
    cache=${PGINT_CACHE:-/var/cache/pgint}
else
    cache=${PGINT_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/pgint}
fi

say() {
    printf '%s\n' "$*" >&2
}

die() {
    say "$*"
    exit 1
}

# quietly COMMAND...: shows the command's output only if it fails.
quietly() {
    local output status=0
    output=$("$@" 2>&1) || status=$?
    [ "$status" = 0 ] || say "$output"
    return "$status"
}

# in_turn COMMAND...: scripts may run side by side, but only one of them installs at a time.
in_turn() {
    if command -v flock >/dev/null; then
        (flock 9 && "$@") 9<"$root/scripts/lib.sh"
    else
        "$@"
    fi
}

# need WHAT=PACKAGE...: installs the Debian package of each WHAT that is missing. WHAT is a program,
# a <header>, or an absolute path.
need() {
    local pair what packages=() missing=() sudo=()
    in_turn true # Or what is half installed could pass for present.
    for pair; do
        what=${pair%%=*}
        case $what in
        '<'*) printf '#include %s\n' "$what" | "${CC:-cc}" -E -x c - >/dev/null 2>&1 ;;
        /*) compgen -G "$what" >/dev/null ;;
        *) command -v "$what" >/dev/null ;;
        esac || {
            missing+=("$what")
            packages+=("${pair#*=}")
        }
    done
    [ ${#packages[@]} -gt 0 ] || return 0

    command -v apt-get >/dev/null ||
        die "Missing: ${missing[*]}. Install your system's packages for: ${packages[*]}"
    if [ "$(id -u)" != 0 ]; then
        command -v sudo >/dev/null || die "As root, run: apt-get install ${packages[*]}"
        sudo=(sudo)
    fi
    say "Installing ${packages[*]}"
    quietly in_turn "${sudo[@]}" apt-get update || say "Going on with the package lists at hand."
    quietly in_turn "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y --no-install-recommends "${packages[@]}" ||
        die "Could not install ${packages[*]}"
}

need_build_tools() {
    need "${CC:-cc}=gcc" '<stdio.h>=libc6-dev' cmake=cmake ninja=ninja-build \
        '<simde/simde-common.h>=libsimde-dev'
}

# conda_env NAME PACKAGE...: prints the prefix of an environment that holds the packages, making it
# on first use. Fails if there is no conda client.
conda_env() {
    if is_made "$@"; then
        printf '%s\n' "$cache/$1"
    else
        in_turn make_conda_env "$@"
    fi
}

is_made() {
    [ "$(cat "$cache/$1/.pgint-packages" 2>/dev/null)" = "${*:2}" ]
}

make_conda_env() {
    local prefix=$cache/$1 client
    if ! is_made "$@"; then
        shift
        client=$(command -v micromamba || command -v mamba || command -v conda) || {
            say "Install micromamba, mamba or conda to get these from conda-forge: $*"
            return 1
        }
        say "Installing $* from conda-forge into $prefix"
        mkdir -p "$cache" && rm -rf "$prefix"
        quietly "$client" create -y -p "$prefix" --override-channels -c conda-forge "$@" || return 1
        printf '%s\n' "$*" >"$prefix/.pgint-packages"
    fi
    printf '%s\n' "$prefix"
}

# Prints the prefix of the Python that the tests, the benchmarks and the linters use.
python_env() {
    conda_env python-tools 'python=3.12' pytest psycopg pyarrow polars python-duckdb pandas mypy ruff \
        scikit-build-core python-build pip
}

# Prints the prefix of Google Benchmark and the C++ rivals.
benchmark_env() {
    conda_env bench benchmark 'fast_float>=8' libabseil simdjson libboost-headers
}

# build PRESET [CMAKE_OPTION...]: configures and builds in build/PRESET.
build() {
    local preset=$1
    shift
    quietly cmake -S "$root" --preset "$preset" "$@"
    quietly cmake --build "$root/build/$preset"
}
