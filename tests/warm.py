"""Pays once for what every command would: the imports, the graph, the grammar and the encoding detector's tables."""

import gc

gc.disable()  # nothing that is imported will die

import pacts.cli
import pacts.llm.gemini
import pacts.run_and_report
import pacts.runner.suite  # noqa: F401
import playwright.sync_api  # noqa: F401
import pytest  # noqa: F401
from pacts.decoding import decode
from pacts.graph import machine
from pacts.language.sentence import Sentence
from pacts.language.table import examples
from PIL import Image

machine()
for example in examples():
    Sentence(example).actions()
decode("Café".encode())
Image.init()
gc.freeze()
gc.set_threshold(200_000)
gc.enable()
