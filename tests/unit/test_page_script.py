import re
from importlib.resources import files

from pacts.browser.script import page_script
from pacts.page.snapshot import Fact


def test_the_script_and_the_model_give_each_fact_the_same_bit():
    source = (files("pacts.browser") / "js/facts.js").read_text("utf-8")
    theirs = {name.lower(): 2 ** int(bit) for name, bit in re.findall(r"^  (\w+): 2 \*\* (\d+),$", source, re.M)}
    assert theirs == {name.replace("_", "").lower(): bit for name, bit in vars(Fact).items() if name.isupper()}


def test_every_module_is_linked_and_no_import_is_left():
    modules = {file.name.removesuffix(".js") for file in (files("pacts.browser") / "js").iterdir()}
    assert set(re.findall(r"^const (\w+)_js = ", page_script(is_recording=True), re.M)) == modules
    assert not re.search(r"^(import|export) ", page_script(is_recording=True), re.M)
