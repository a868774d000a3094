"""Plays a game in the real window: Open Image, Grid Size, clicks, Auto Solve, win dialog.

It reads the window from the accessibility bus, as a screen reader does, and uses the real pointer.
"""

import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

import pyatspi

Found = TypeVar("Found")


def xdotool(*arguments: object) -> str:
    command = ["xdotool", *map(str, arguments)]
    return subprocess.run(command, check=True, timeout=60, capture_output=True, text=True).stdout


def wait_for(what: str, look: Callable[[], Found | None]) -> Found:
    deadline = time.monotonic() + 60
    while not (found := look()):
        if time.monotonic() > deadline:
            sys.exit(f"never saw {what}")
        time.sleep(0.2)
    return found


def descendants(node: Any) -> Iterator[Any]:
    for child in node:
        if child is not None:
            yield child
            yield from descendants(child)


def named(pattern: str) -> list[Any]:
    """The game's controls whose whole name matches."""
    try:
        games = [app for app in pyatspi.Registry.getDesktop(0) if app and "slidesaw" in app.name]
        return [node for app in games for node in descendants(app) if re.fullmatch(pattern, node.name)]
    except Exception:  # A control vanished while it was being read.
        return []


def see(pattern: str) -> Any:
    return wait_for(pattern, lambda: named(pattern))[-1]


def click(window: str, pattern: str) -> None:
    box = see(pattern).queryComponent().getExtents(pyatspi.WINDOW_COORDS)
    xdotool("mousemove", "--window", window, box.x + box.width // 2, box.y + box.height // 2, "click", 1)
    time.sleep(0.5)


def tiles_by_place() -> dict[str, str]:
    return {tile.description: tile.name for tile in named(r"Tile \d+")}


def pick_file(path: Path) -> None:
    dialog = xdotool("search", "--sync", "--onlyvisible", "--class", "zenity").split()[-1]
    xdotool("windowactivate", "--sync", dialog, "sleep", 2, "key", "ctrl+l", "sleep", 1)
    xdotool("type", "--delay", 30, path)
    xdotool("sleep", 1, "key", "Return")


def walk(photo: Path) -> None:
    window = xdotool("search", "--sync", "--onlyvisible", "--name", "Slidesaw").split()[0]
    see("Tile 15")
    click(window, "File")
    click(window, "Open Image…")
    pick_file(photo)
    wait_for("the photo's name", lambda: photo.name in xdotool("getwindowname", window))

    for item in ["Game", "Grid Size", "3×3"]:
        click(window, item)
    wait_for("a 3×3", lambda: len(tiles_by_place()) == 8)

    before = tiles_by_place()
    for tile in before.values():
        if tiles_by_place() == before:
            click(window, tile)
    see("Moves: [12]")

    if not named("Solved.*"):
        click(window, "Game")
        click(window, "Auto Solve")
    print("The walk ended with:", see("Solved.*").name)


def main() -> None:
    photo = Path.home() / "rose.jpg"
    subprocess.run(["convert", "rose:", "-resize", "1400x920", photo], check=True)
    with subprocess.Popen([sys.argv[1]]) as game:
        try:
            walk(photo)
        finally:
            game.kill()


main()
