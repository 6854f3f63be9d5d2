#!/usr/bin/env bash
source "$(dirname "$0")/common.sh"

builds() { grep -c '^built in' "$logs/watch.txt"; }
is_current() { lambent build project.toml -o "$logs/out.gbc" >/dev/null && cmp -s out.gbc "$logs/out.gbc"; }
project() { printf '%s\n' 'format = 1' 'size = "32x32"' 'views = 2' "$@" >project.toml; }

expect 2 "is not one of" lambent build "$examples/teapot.glb" -o out.gbc --watch --engine fast

# It starts before its input exists.
lambent build project.toml -o out.gbc --watch --report report.html >"$logs/watch.txt" 2>&1 &
watcher=$!
eventually grep -q 'error: project.toml' "$logs/watch.txt"
pyramid '1 0 0'
project 'input = "model.obj"'
eventually is_current

# A file that the model names, saved by renaming as editors do.
cp out.gbc red.gbc
printf 'newmtl paint\nKd 0 1 0\n' >new.mtl
mv new.mtl model.mtl
eventually is_current
if cmp -s out.gbc red.gbc; then fail "the colour did not change"; fi

# A half-written file that it had never read before leaves the ROM whole, until the rest arrives.
cp out.gbc green.gbc
head -c 5000 "$examples/teapot.glb" >teapot.glb
project 'input = "teapot.glb"'
eventually grep -q 'error: teapot.glb' "$logs/watch.txt"
cmp out.gbc green.gbc
cp "$examples/teapot.glb" teapot.glb
eventually is_current

project 'input = "teapot.glb"' 'engine = "palette"' 'cycles = 50000'
eventually grep -q 'error: .*cycles' "$logs/watch.txt"
project 'input = "teapot.glb"' 'engine = "palette"'
eventually is_current
kill "$watcher"

# An export keeps the dates of unchanged sources, but not of the list that make's rule is for.
lambent export model.obj --for gbdk -o lit --views 2 --depfile model.d --watch >"$logs/watch.txt" 2>&1 &
eventually grep -q '^built in' "$logs/watch.txt"
grep -q '^lit/model.lambent:' model.d
touch model.mtl
eventually test lit/model.lambent -nt model.mtl
[ model.mtl -nt lit/model.h ] || fail "an unchanged header was written again"
kill $!

# A colour image that appears beside a lone normal map was looked for, and so is seen.
mkdir lone
cp "$source/tests/gbc_support/torch/art/orb_n.png" lone
lambent build lone/orb_n.png -o lone.gbc --watch >"$logs/watch.txt" 2>&1 &
eventually grep -q '^built in' "$logs/watch.txt"
cp "$source/tests/gbc_support/torch/art/orb.png" lone
eventually grep -q 'albedo *lone/orb.png' "$logs/watch.txt"
kill $!

# A folder of frames is watched for new ones, and the ROM that is written into it starts no build.
mkdir frames
lambent inspect model.obj --size 16 --views 1 -o sheet.png >/dev/null
cp sheet.png frames/1.png
lambent build frames --height --size 32 -o frames/out.gbc --watch >"$logs/watch.txt" 2>&1 &
eventually grep -q '^built in' "$logs/watch.txt"
sleep 0.5
[ "$(builds)" = 1 ] || fail "its own output made it build again"
cp sheet.png frames/2.png
eventually grep -q 'of 2 views' "$logs/watch.txt"
