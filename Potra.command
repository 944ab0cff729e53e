#!/bin/sh
# Double-click this on macOS. On Linux, Potra.sh opens a terminal for it.
if python3 -c "" 2>/dev/null; then
  "$(dirname "$0")/scripts/serve" --open "$@" && exit
else
  echo "Potra necesita Python 3.11 o posterior. Instálalo desde python.org y vuelve a abrirlo." >&2
  echo "Potra needs Python 3.11 or later. Install it from python.org, and open this again." >&2
fi
if [ -t 0 ]; then
  echo "Pulsa Intro para cerrar. Press Enter to close." >&2
  read -r _
fi
exit 1
