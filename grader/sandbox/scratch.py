"""The one folder in which a worker may write."""

import os
import subprocess
from pathlib import Path

MAX_FILE_MIB = 32
MAX_TOTAL_MIB = 64
MAX_FILES = 2_000


def is_overfull(folder: Path) -> bool:
    files = size = 0
    waiting = [str(folder)]
    while waiting:
        try:
            with os.scandir(waiting.pop()) as children:
                for child in children:
                    files += 1
                    size += child.stat(follow_symlinks=False).st_size
                    if files > MAX_FILES or size > MAX_TOTAL_MIB << 20:
                        return True
                    if child.is_dir(follow_symlinks=False):
                        waiting.append(child.path)
        except (FileNotFoundError, NotADirectoryError):
            continue  # The worker is still running, and has just moved it.
        except OSError:
            return True  # Nested too deeply or made unreadable, so it could hide anything.
    return False


def empty(folder: Path) -> None:
    """Unlike `shutil.rmtree`, these programs cope with any depth and with unreadable folders."""
    if any(folder.iterdir()):
        if os.geteuid() != 0:
            subprocess.run(["chmod", "-R", "u+rwx", folder], check=True)
        subprocess.run(["find", folder, "-mindepth", "1", "-delete"], check=True)
