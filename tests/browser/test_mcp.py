"""`pacts mcp`, driven by the SDK's own client."""

import asyncio
import json
import os
import socket
import sys

from mcp import StdioServerParameters
from mcp.client import Client

SECRET = "Otter-9-pebble"


def shop_settings():
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    return f'base_url = "http://127.0.0.1:{port}"\n[app]\ncommand = "{sys.executable} -m pacts.demo.shop {port}"\n'


async def write_a_test(folder, heard):
    environment = dict(os.environ) | {"SHOP_PASSWORD": SECRET}
    server = StdioServerParameters(command=sys.executable, args=["-m", "pacts", "mcp"], cwd=folder, env=environment)
    async with Client(server) as client:

        async def call(tool, fails=False, **arguments):
            result = await client.call_tool(tool, arguments)
            heard.append(str(result))
            assert result.is_error is fails, result
            return result.content[0].text

        assert "Call `open` first" in await call("try_step", fails=True, step="Click Cart")
        (folder / "pacts.toml").write_text(shop_settings())
        steps = [each["step"] for each in json.loads(await call("open"))["controls"]]
        add = next(step for step in steps if "Add" in step and "Storm Lantern" in step)
        assert json.loads(await call("try_step", step=add))["verdict"] == "pass"
        await call("try_step", step='Type "${SHOP_PASSWORD}" into Search products')
        missed = json.loads(await call("try_step", step="Click Basket"))
        assert json.loads(await call("try_step", step=missed["cause"]["suggestions"][0]))["verdict"] == "pass"
        await call("try_step", step='Verify the page shows "Storm Lantern"')
        assert (await client.call_tool("look", {"screenshot": True})).content[1].mime_type == "image/jpeg"

        assert "outside the folder" in await call("save_spec", fails=True, file="../cart.txt", name="Cart")
        assert "Basket" not in await call("save_spec", file="specs/cart.txt", name="A lantern goes into the cart")
        assert "exists" in await call("save_spec", fails=True, file="specs/cart.txt", name="Again")
        assert len(json.loads(await call("plan", paths=["specs"]))["tests"][0]["steps"]) == 4
        (folder / "specs/wrong.txt").write_text("Test: Wrong\nURL: /\nClick the ninetieth product")
        (folder / "pacts.toml").write_text("timeout = 2\n" + (folder / "pacts.toml").read_text())
        ran = json.loads(await call("run", paths=["specs"]))
        assert [test["verdict"] for test in ran["tests"]] == ["pass", "fail"]
        assert "ninetieth" in await call("read_failure", test="Wrong")
        assert "No repairs" in await call("list_repairs")
        assert "no pending repair 1" in await call("settle_repairs", fails=True, numbers=[1], accept=True)


def test_from_an_empty_folder_to_a_green_spec(tmp_path):
    heard = []
    asyncio.run(write_a_test(tmp_path, heard))
    assert SECRET not in "".join(heard) + (tmp_path / "specs/cart.txt").read_text()
