#!/usr/bin/env bash
# Runs the `lambent` lines of the manual or of --help. A line with INPUT, OUT or make's $ is a synopsis, and is left out.
# Usage: examples_test.sh BUILD_FOLDER manual|help
source "$(dirname "$0")/../shell/common.sh"

lines_run=0

run_line() {
    echo "$1"
    lines_run=$((lines_run + 1))
    if [[ $1 != *--watch* ]]; then
        expect 0 'wrote|Usage|^lambent [0-9]' bash -c "$1"
        return
    fi
    rm -f "$logs/watch.txt"
    bash -c "exec $1" >"$logs/watch.txt" 2>&1 &
    eventually grep -q 'Ctrl-C' "$logs/watch.txt"
    kill $!
    grep -q '^built in' "$logs/watch.txt" || fail "$1"
}

# Each text starts in a folder of its own, with the inputs that examples name and what `make` builds.
run_text() {
    mapfile -t lines < <(sed -e :more -e '/\\$/{N;s/\\\n//;b more}' "$1" |
        sed -nE 's/^\s*((build\/)?lambent [a-z-].*)/\1/p' | grep -vE 'INPUT|OUT|\$')
    [ ${#lines[@]} -gt 0 ] || return 0
    cd "$(mktemp -d -p "$logs/work")"
    "$build/tests/docs/make_doc_inputs" .
    cp -r "$examples"/*.glb "$source/examples" .
    mkdir build
    ln -s "$build/lambent" "$examples" build/
    for line in "${lines[@]}"; do run_line "$line"; done
}

if [ "$2" = manual ]; then
    for page in "$source/README.md" "$source"/docs/*.md; do run_text "$page"; done
else
    for command in '' $(lambent --help | sed -n '/^Subcommands/,/^$/s/^  \([a-z][a-z]*\).*/\1/p'); do
        lambent ${command:+"$command"} --help | sed -n '/^Example/,$p'
    done >"$logs/help"
    run_text "$logs/help"
fi
[ $lines_run -ge 10 ] || fail "only $lines_run examples were found"
