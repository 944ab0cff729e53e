"""Programs that some tests need and that a contributor's machine may lack."""

import os
import shutil
from pathlib import Path
from typing import NoReturn

import pytest

# The headless shell takes a third of the processor time of the whole browser.
CHROMIUM_NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "msedge",
)


def missing(reason: str) -> NoReturn:
    """Skip the test, except in CI, where a skip would let a broken feature through."""
    if os.environ.get("CI", "").lower() in ("true", "1"):
        pytest.fail(f"{reason} With CI=true this is a failure, not a skip.", pytrace=False)
    pytest.skip(reason)


def chromium() -> str:
    """The path of a browser for Playwright's `executable_path`."""
    if chosen := os.environ.get("POTRA_TEST_CHROMIUM"):
        return shutil.which(chosen) or pytest.fail(f"POTRA_TEST_CHROMIUM is {chosen}, which is not a program.")
    found = next(filter(None, map(shutil.which, [*CHROMIUM_NAMES, *map(str, usual_places())])), None)
    return found or missing("This test needs Chromium or Chrome: install one, or set POTRA_TEST_CHROMIUM to its path.")


def usual_places() -> list[Path]:
    """Where installers on macOS and Windows put a browser without adding it to the PATH."""
    macos = [
        folder / f"{name}.app" / "Contents" / "MacOS" / name
        for folder in (Path("/Applications"), Path.home() / "Applications")
        for name in ("Chromium", "Google Chrome", "Microsoft Edge")
    ]
    windows = [
        Path(os.environ[folder], maker, "Application", program)
        for maker, program in (
            ("Chromium", "chrome.exe"),
            ("Google/Chrome", "chrome.exe"),
            ("Microsoft/Edge", "msedge.exe"),
        )
        for folder in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
        if folder in os.environ
    ]
    return macos + windows
