"""Pays once for what every command would: the imports, the graph, the grammar and the encoding detector's tables."""

import gc

import pacts.cli
import pacts.llm.gemini
import pacts.run_and_report
import pacts.runner.suite  # noqa: F401
import pytest  # noqa: F401
from pacts.decoding import decode
from pacts.graph import machine
from pacts.language.sentence import ACTIONS, CHECKS, Sentence
from PIL import Image

machine()
for phrase in (phrase for topic in ACTIONS + CHECKS for phrase in topic.phrases):
    Sentence(phrase.example).actions()
decode("Café".encode())
Image.init()
gc.freeze()
