"""What a serial port raises besides OSError: pyserial lets termios's own error through."""

import sys

TERMINAL_ERRORS: tuple[type[Exception], ...] = ()
if sys.platform != "win32":
    import termios

    TERMINAL_ERRORS = (termios.error,)

PORT_ERRORS: tuple[type[Exception], ...] = (OSError, *TERMINAL_ERRORS)
