#!/usr/bin/env bash
# A Wine desktop in the current folder. Each line of input is a shell command to start on it.
# It is the first process of its namespace, so everything on the desktop ends when the input does.
set -euo pipefail

export HOME=$PWD TMPDIR=$PWD WINEPREFIX=$PWD/prefix SHELL=/bin/sh
export WINEDEBUG=-all WINEDLLOVERRIDES='mshtml=;winemenubuilder.exe='
export POWERSHELL_TELEMETRY_OPTOUT=1 POWERSHELL_UPDATECHECK=Off
unset DISPLAY XDG_RUNTIME_DIR

# The null driver keeps windows and input within Wine. Under an X server, the pointer can jump back to an earlier
# position when a window is slow to take its messages.
# Without mscoree, Wine does not offer to download Mono. PowerShell needs it later.
WINEDLLOVERRIDES="$WINEDLLOVERRIDES;mscoree=" wine reg add 'HKCU\Software\Wine\Drivers' /v Graphics /d null /f </dev/null
wineserver --wait
wineserver --persistent
touch ready

while read -r command; do
  sh -c "$command" </dev/null &
done
