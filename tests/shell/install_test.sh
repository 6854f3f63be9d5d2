#!/usr/bin/env bash
# An installation works wherever it is moved to.
source "$(dirname "$0")/common.sh"

DESTDIR=$PWD/staged cmake --install "$build" --prefix /usr >/dev/null
mv staged/usr 'moved here'
share=$PWD/moved\ here/share
PATH=$PWD/moved\ here/bin:$PATH

expect 0 'wrote' lambent build "$share/lambent/examples/handheld.toml" -o out.gbc --views 2
expect 0 'wrote' lambent build "$share/lambent/examples/teapot.glb" -o out.z64 --texture-bytes 8192
for tools in gbdk rgbds libdragon; do
    small=(--views 2)
    [ $tools != libdragon ] || small=(--texture-bytes 8192)
    expect 0 'wrote' lambent export "$share/lambent/examples/teapot.glb" --for $tools -o $tools "${small[@]}"
done
expect 0 'wrote' lambent preview out.gbc -o site/index.html
cmp site/lambent-emulator/emulator.js "$share/lambent/emulatorjs/emulator.js"
rm -r "$share/lambent/emulatorjs"
expect 1 'install the package lambent-emulatorjs' lambent preview out.gbc -o site/index.html

groff -man -ww -Tascii -P-cbou "$share/man/man1/lambent.1" >manual 2>warnings
[ ! -s warnings ] || fail "$(cat warnings)"

# shellcheck source=/dev/null
source "$share/bash-completion/completions/lambent"
offers() {
    COMP_WORDS=(lambent "$@")
    COMP_CWORD=$#
    _lambent lambent "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "${COMPREPLY[*]}"
}
expect 0 '^init inspect$' offers in
expect 0 '^hicolor$' offers build model.glb --engine hi
expect 0 '^gbdk rgbds gbstudio libdragon$' offers export --for ''

for command in $(offers ''); do
    [[ $command != -* ]] || continue
    offered=" $(offers "$command" --) "
    for flag in $(lambent "$command" --help | grep -oE '^  --[a-z0-9-]+'); do
        [[ $offered == *" $flag "* ]] || fail "$command $flag is not completed"
        grep -qE -e "^ +$flag( |$)" manual || fail "$flag is not in the man page"
    done
done
