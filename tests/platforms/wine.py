"""A Windows of one's own, under Wine, whose browser only notes what it is asked to open."""

import os
import shutil
import subprocess
import threading
import time

import pytest

PATIENCE = 120  # seconds
NEEDED = ("wine", "wineserver", "x86_64-w64-mingw32-ld")


def until(condition):
    """The first true value of `condition()`."""
    give_up = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < give_up, "It never happened."
        time.sleep(0.2)
    return found


class Windows:
    def __init__(self, folder):
        if not all(map(shutil.which, NEEDED)):
            pytest.fail("This needs Wine: apt install wine wine64 binutils-mingw-w64-x86-64", pytrace=False)
        self.folder, self.drive, self.windows = folder, folder / "prefix" / "drive_c", []
        self.variables = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
        }
        self.wine("winecfg", "-v", "win10")
        (self.profile,) = (each for each in (self.drive / "users").iterdir() if each.name != "Public")
        self._add_browser()
        self._add_random_numbers()

    def wine(self, *arguments):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        subprocess.run(["wine", *arguments], env=self.variables, check=True, timeout=PATIENCE, **quiet)

    def _add_browser(self):
        browser = self.folder / "browser"
        browser.write_text('#!/bin/sh\necho "$1" >> "$HOME/opened"\n')
        browser.chmod(0o700)
        (self.folder / "opened").touch()
        self.wine("reg", "add", r"HKCU\Software\Wine\WineBrowser", "/v", "Browsers", "/d", browser)

    def _add_random_numbers(self):
        """Wine 8 lacks this library of Windows 10's, which wheels written in Rust load."""
        library, exports = self.drive / "windows" / "system32" / "bcryptprimitives.dll", self.folder / "exports.def"
        if not library.exists():
            exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
            subprocess.run(["x86_64-w64-mingw32-ld", "--shared", "-e", "0", "-o", library, exports], check=True)

    def opened(self):
        """The addresses that the browser has been given."""
        return (self.folder / "opened").read_text().split()

    def start(self, launcher, *arguments, **variables):
        """Run a .cmd file by its whole path, from another folder."""
        path = "C:\\" + "\\".join(launcher.relative_to(self.drive).parts)
        # Pipes, since Python under Wine cannot start with a file of Linux's for its output.
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        command, variables = ["wine", "cmd", "/c", "call", path, *arguments], {**self.variables, **variables}
        self.windows.append(Window(subprocess.Popen(command, env=variables, cwd=self.profile, **pipes)))
        return self.windows[-1]

    def pull_the_plug(self):
        """Kill every program of this Windows."""
        for option in ("--kill", "--wait"):
            subprocess.run(["wineserver", option], env=self.variables, timeout=PATIENCE)


class Window:
    def __init__(self, process):
        self.process, self.text = process, ""
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        with self.process.stdout as output:
            while more := output.read1():
                self.text += more.decode("cp1252", errors="replace")

    def shows(self, words, times=1):
        until(lambda: self.text.count(words) >= times or self.process.poll() is not None)
        assert self.text.count(words) >= times, self.text

    def closes(self, keys=b""):
        """Its exit status, once it has closed by itself or after those keys."""
        self.process.stdin.write(keys)
        self.process.stdin.flush()
        status = self.process.wait(PATIENCE)
        self.process.stdin.close()
        time.sleep(0.2)  # for its last words
        return status
