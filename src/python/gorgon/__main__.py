"""The `gorgon` command."""

import glob
import signal
import sys
import sysconfig
from pathlib import Path

from . import _gorgon


def main() -> int:
    # Python would act on Ctrl-C only once the command had ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    arguments = sys.argv[1:]
    if sys.platform == "win32":
        # Its shells leave `*.pgn` to the program.
        arguments = [path for word in arguments for path in sorted(glob.glob(word)) or [word]]
    return _gorgon.main(["gorgon", *arguments], _launcher())


def _launcher() -> Path:
    """The `gorgon` that pip installed, for a GUI or a referee to start."""
    if __name__ != "__main__":
        script = Path(sys.argv[0]).absolute()
    else:
        script = Path(sysconfig.get_path("scripts"), "gorgon")
    return script.with_suffix(".exe") if sys.platform == "win32" else script


if __name__ == "__main__":
    sys.exit(main())
