#!/usr/bin/env bash
# Each test starts here, with the build folder as its argument, and then runs in an empty folder with lambent on PATH.
set -euo pipefail
export build source examples
build=$(realpath "$1")
source=$(realpath "$(dirname "$0")/../..")
examples=$build/examples
PATH=$build:$PATH
logs=$(mktemp -d)
mkdir "$logs/work"
cd "$logs/work"

clean_up() {
    for job in $(jobs -p); do kill "$job" 2>/dev/null || true; done
    chmod -R u+w "$logs"
    rm -r "$logs"
}
trap clean_up EXIT

fail() {
    echo "line ${BASH_LINENO[-2]}: $*" >&2
    tail "$logs"/*.txt >&2 || true
    exit 1
}

# expect CODE PATTERN COMMAND...: the command exits with that code, and its output matches.
expect() {
    local code=0
    "${@:3}" >"$logs/output.txt" 2>&1 || code=$?
    [ "$code" = "$1" ] || fail "exit code $code, not $1: ${*:3}"
    grep -qE -e "$2" "$logs/output.txt" || fail "no '$2' from: ${*:3}"
}

eventually() {
    for _ in {1..1200}; do
        if "$@" 2>/dev/null; then return; fi
        sleep 0.05
    done
    fail "never true: $*"
}

# Every name under the current folder, and every file's contents.
snapshot() {
    find . | sort
    find . -type f -exec cksum {} + | sort
}

# limited OPTION VALUE COMMAND...: runs the command under that ulimit.
limited() (
    ulimit "$1" "$2"
    exec "${@:3}"
)

# pyramid COLOR: writes model.obj and its material.
pyramid() {
    printf 'newmtl paint\nKd %s\n' "$1" >model.mtl
    printf '%s\n' 'mtllib model.mtl' 'v 0 1 0' 'v -1 0 1' 'v 1 0 1' 'v 0 0 -1' 'usemtl paint' \
        'f 1 2 3' 'f 1 3 4' 'f 1 4 2' >model.obj
}
