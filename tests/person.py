"""Uses a page that is being recorded, with real pointer and key events, at a person's pace."""

import asyncio
from contextlib import asynccontextmanager

from pacts.recorder import Recorder
from pacts.settings import load


class Person:
    def __init__(self, recorder):
        self.recorder, self.heard, self._taken, self.at = recorder, 0, 0, (5, 5)
        take = recorder._take

        async def counted(gesture):
            self.heard += 1
            try:
                await take(gesture)
            finally:
                self._taken += 1

        recorder._take = counted

    @property
    def page(self):
        return self.recorder.browser.tab

    async def pause(self):
        """Until the recorder has dealt with all that was done."""
        heard = -1
        while not heard == self.heard == self._taken:
            heard = self.heard
            await asyncio.sleep(0.08)

    async def click_at(self, x, y, page=None, **how):
        mouse = (page or self.page).mouse
        await mouse.move(*self.at)
        await mouse.move(x, y, steps=5)
        await mouse.click(x, y, **how)
        self.at = (x, y)
        await self.pause()

    async def click(self, target, **how):
        await target.scroll_into_view_if_needed()
        box = await target.bounding_box()
        await self.click_at(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, target.page, **how)

    async def type(self, text, field=None):
        if field:
            await self.click(field)
        await self.page.keyboard.type(text)
        await self.pause()

    async def press(self, *keys):
        for key in keys:
            await self.page.keyboard.press(key)
            await self.pause()

    async def tool(self, name):
        await self.click(self.page.locator("pacts-toolbar").get_by_text(name, exact=True).last)

    async def check(self, target):
        await self.tool("Add check")
        await self.click(target)


@asynccontextmanager
async def recording(url, file, **settings):
    recorder = Recorder(
        load({"locators": file.parent / "locators"} | settings, search=False), url, file, lambda _: None
    )
    person, task = Person(recorder), asyncio.create_task(recorder.record())
    while not person.heard and not task.done():
        await asyncio.sleep(0.02)
    await person.pause()
    try:
        yield person
    finally:
        recorder.browser.stop()
        await task
