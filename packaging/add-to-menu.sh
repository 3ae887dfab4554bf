#!/bin/sh
# Puts the bundle that holds this script in the applications menu. Run it again after moving the bundle.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/icons/hicolor/scalable/apps"
cp "$here/soak.svg" "$data/icons/hicolor/scalable/apps/soak.svg"
program=$(printf '%s' "$here/soak" | sed 's/\\/\\\\\\\\/g; s/["`$]/\\\\&/g; s/%/%%/g')
{
    grep -v '^Exec=' "$here/soak.desktop"
    printf 'Exec="%s"\n' "$program"
} > "$data/applications/soak.desktop"
echo "Soak is now in the applications menu."
