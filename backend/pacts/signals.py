"""The signals that ask a run to stop."""

from __future__ import annotations

import signal


def stopping_signals() -> set[signal.Signals]:
    """Ctrl-C, SIGTERM and a terminal that hangs up. Under nohup a hang-up is to be ignored, and Windows has none."""
    is_heard = hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN
    return {signal.SIGINT, signal.SIGTERM, *([signal.SIGHUP] if is_heard else [])}
