# shellcheck shell=bash
# What ./run, ./check and the other scripts share. It is sourced, and sets `root` to the repository.
# It prints only to standard error, which leaves standard output to the program.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

say() {
    printf '%s\n' "$*" >&2
}

# install_packages PURPOSE...: installs those of their packages in packages.txt that are missing.
install_packages() {
    local purpose line names name wanted=() missing=() elevate=() installed
    while read -r purpose line; do
        if [[ " $* " == *" $purpose "* ]]; then
            read -ra names <<<"$line"
            wanted+=("${names[@]}")
        fi
    done <"$root/packaging/packages.txt"

    if ! command -v dpkg-query >/dev/null; then
        say "This is not Debian, so nothing is installed. Pathlens needs the equivalents of: ${wanted[*]}"
        return
    fi
    installed=$'\n'$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n')$'\n'
    for name in "${wanted[@]}"; do
        [[ $installed == *$'\n'"installed $name"$'\n'* ]] || missing+=("$name")
    done
    ((${#missing[@]} > 0)) || return 0

    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            say "Packages are missing, and there is no sudo. As root, run: apt-get install ${missing[*]}"
            exit 2
        fi
        elevate=(sudo)
    fi
    say "Installing ${missing[*]}"
    local apt=("${elevate[@]}" env DEBIAN_FRONTEND=noninteractive apt-get --quiet -o DPkg::Lock::Timeout=300)
    "${apt[@]}" update >&2 </dev/null
    "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# install_engines: installs DuckDB, Spark and MySQL, which Debian lacks. Without micromamba it says so.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/pathlens
engines=$cache/engines
install_engines() {
    [[ ! -x $engines/bin/duckdb || ! -x $engines/bin/spark-sql || ! -x $cache/mysql/bin/mysqld ]] || return 0
    if ! command -v micromamba >/dev/null; then
        say "Skipped for want of micromamba: DuckDB, Spark and MySQL."
        [[ -z ${PATHLENS_REQUIRE_ENGINES:-} ]] || exit 2
        return
    fi
    [[ -x $engines/bin/duckdb && -x $engines/bin/spark-sql ]] || install_from_conda "$engines" duckdb-cli=1.5 pyspark=4.1
    # It needs another ICU than DuckDB does.
    [[ -x $cache/mysql/bin/mysqld ]] || install_from_conda "$cache/mysql" mysql-server=8.4 mysql-client=8.4
}

# install_from_conda FOLDER PACKAGE...
install_from_conda() {
    say "Installing ${*:2} into $1"
    micromamba create --yes --quiet --prefix "$1" --override-channels --channel conda-forge "${@:2}" >&2 </dev/null
}

# configure [NAME=ON|OFF...]: configures build/, unless it already has these options. Compiler warnings are errors
# only if the environment has PATHLENS_WERROR=ON.
configure() {
    local option is_current=true
    set -- "PATHLENS_WERROR=${PATHLENS_WERROR:-OFF}" "$@"
    for option in "$@"; do
        grep -qsx "${option%=*}:BOOL=${option#*=}" "$root/build/CMakeCache.txt" || is_current=false
    done
    if ! $is_current || [[ ! -f $root/build/build.ninja ]]; then
        cmake -S "$root" --preset default --log-level=WARNING "${@/#/-D}" >&2 </dev/null
    fi
}

# build [TARGET...]: builds these, or everything.
build() {
    cmake --build "$root/build" --parallel "$(nproc)" --target "${@:-all}" >&2 </dev/null
}
