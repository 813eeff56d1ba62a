"""The entry point."""

import gc
import sys


def main() -> None:
    try:
        sys.exit(_run())
    except KeyboardInterrupt:
        sys.exit(130)


def _run() -> int:
    # Start-up makes many objects and no garbage. Looking for some, now and at exit, would cost
    # more than the command itself.
    gc.disable()
    from morale_cli.cli.app import run_program
    from morale_cli.cli.output.streams import prepare_streams

    gc.freeze()
    gc.set_threshold(100_000)
    gc.enable()
    prepare_streams()
    status = run_program()
    gc.freeze()
    return status


if __name__ == "__main__":
    main()
