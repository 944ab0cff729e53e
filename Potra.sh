#!/bin/sh
# Double-click this on Linux. On macOS, Potra.command does the same.
if [ ! -t 0 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ]; then
  # Some file managers give no window, and an error would go unseen.
  for terminal in x-terminal-emulator konsole xterm; do
    command -v "$terminal" >/dev/null && exec "$terminal" -e "$0" "$@"
  done
fi
exec "$(dirname "$0")/Potra.command" "$@"
