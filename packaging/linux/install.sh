#!/bin/sh
# Adds the application in this folder to the user's menu, and lets it open .effortdesk files.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
share=${XDG_DATA_HOME:-$HOME/.local/share}

install -Dm644 "$here/effortdesk.svg" "$share/icons/hicolor/scalable/apps/effortdesk.svg"
install -Dm644 "$here/effortdesk-mime.xml" "$share/mime/packages/effortdesk.xml"
mkdir -p "$share/applications"
{
  grep -v '^Exec=' "$here/effortdesk.desktop"
  printf 'Exec="%s/effortdesk" %%f\n' "$here"
} >"$share/applications/effortdesk.desktop"

if command -v update-mime-database >/dev/null; then update-mime-database "$share/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$share/applications"; fi
echo "EffortDesk is in your menu. Keep this folder where it is."
