"""`pacts mcp`."""

from __future__ import annotations

from importlib.util import find_spec

from pacts.cli import options as o
from pacts.domain.problem import UsageError


def mcp(env: o.Env = None, headed: o.Headed = False, config: o.Config = None) -> None:
    """Serve a coding agent over the Model Context Protocol, on standard input and output."""
    if not find_spec("mcp"):
        raise UsageError("The MCP SDK is not installed: pip install '.[mcp]' in the PACTS clone.")
    import asyncio

    from pacts.mcp_server import serve

    asyncio.run(serve(config, env, headed))
