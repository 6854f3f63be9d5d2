#!/usr/bin/env bash
# Whatever goes wrong, the files that were there stay as they were, and no others appear.
source "$(dirname "$0")/common.sh"

pyramid '1 0 0'
mkdir locked scratch
small=(--size 32 --views 2)
lambent build model.obj -o out.gbc "${small[@]}" --report out.json --symbols out.sym >/dev/null
lambent build model.obj -o out.z64 --texture-bytes 4096 >/dev/null
cp out.gbc locked/
ln -s model.obj link.gbc
ln model.mtl hard.gbc
chmod a-w locked
pyramid '0 1 0'
before=$(snapshot)
unchanged() { [ "$(snapshot)" = "$before" ] || fail "files changed: $(diff <(echo "$before") <(snapshot))"; }

# A full disk: the report would fit, and the ROM does not.
expect 1 'out.gbc: cannot write it' limited -f 16 lambent build model.obj -o out.gbc "${small[@]}" --report out.json
expect 1 'cannot write it' limited -f 16 lambent build model.obj -o new/folder/out.gbc "${small[@]}" --report new/a.json
expect 1 'cannot write it' limited -f 8 lambent export model.obj --for gbdk -o lit "${small[@]}"
expect 1 'cannot write it' limited -f 100 lambent preview out.gbc -o site/index.html
unchanged

# Root may write anywhere, so it gives that up.
as_user=()
[ "$(id -u)" != 0 ] || as_user=(setpriv --bounding-set -dac_override --inh-caps -dac_override)
expect 1 'locked/out.gbc: cannot write it: Permission denied' \
    "${as_user[@]}" lambent build model.obj -o locked/out.gbc "${small[@]}" --report out.json
unchanged

for output in link.gbc hard.gbc; do
    expect 1 'both an input and an output' lambent build model.obj -o $output "${small[@]}"
done
for flag in --report --symbols --depfile; do
    expect 1 'both an input and an output' lambent build model.obj -o out.gbc "${small[@]}" $flag ./model.mtl
done
unchanged

# Interrupts, while the compiler works and while another program does. Job control lets a job hear SIGINT.
set -m
printf '#!/bin/sh\necho $$ >"%s"\nexec sleep 600\n' "$logs/mame.pid" >"$logs/mame"
chmod +x "$logs/mame"
interrupt() {
    local code=0
    kill -"$1" $!
    wait $! 2>/dev/null || code=$?
    [ $code = $((128 + $(kill -l "$1"))) ] || fail "exit code $code after SIG$1"
    unchanged
}
for signal in INT TERM HUP; do
    lambent build "$examples/teapot.glb" -o out.gbc --views 256 &
    sleep 0.1
    interrupt $signal

    TMPDIR=scratch LAMBENT_MAME=$logs/mame lambent preview out.z64 -o out.png &
    eventually test -s "$logs/mame.pid"
    interrupt $signal
    if kill -0 "$(cat "$logs/mame.pid")" 2>/dev/null; then fail "the emulator outlived SIG$signal"; fi
    rm "$logs/mame.pid"
done
