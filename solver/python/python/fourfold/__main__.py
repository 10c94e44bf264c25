"""The `solver` command, which is also installed as `fourfold`, the name that pipx and uvx look for."""

import signal
import sys

from ._native import command


def main() -> None:
    # Python's own handler would run only after the command has ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(command(sys.argv))


if __name__ == "__main__":
    sys.argv[0] = "solver"
    main()
