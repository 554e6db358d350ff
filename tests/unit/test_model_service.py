"""The real SDKs against a scripted server."""

import asyncio
import json

import pytest
from pacts.llm.adviser import ModelAdviser, around
from pacts.llm.answers import LocatorMapper, Suggestion
from pacts.llm.service import ModelOptions, Service
from pacts.model.advice import ModelError, Usage
from stand_in_model import Raw, StandIn, candidate, draft, error

FINE = draft("Click Save")


def ask(times=1, name="gemini-flash-latest", **options):
    async def asking():
        service, usage, answers = Service(ModelOptions(name, **options)), Usage(), []
        for _ in range(times):
            try:
                answers.append((await ModelAdviser(service, usage).draft("Speichern", False, "")).steps)
            except ModelError as refusal:
                answers.append(str(refusal))
        await service.close()
        return answers, usage

    return asyncio.run(asking())


@pytest.mark.parametrize(
    ("answer", "message", "requests"),
    [
        (error(400, "API key not valid."), "refused the API key", 1),
        (error(404, "No such model."), "404 No such model", 1),
        (error(503, "Overloaded."), "503 Overloaded", 3),
        (error(429, "Daily quota.", retryDelay="3600s"), "rate limit", 1),
        (Raw(drop=True), "could not be reached", 3),
        (Raw("<html>Proxy</html>"), "not Gemini's format", 3),
        (Raw(delay=3), "no answer in 1 s", 1),
    ],
)
def test_a_service_that_is_down_is_not_asked_again(model, answer, message, requests):
    model.says(answer)
    answers, _ = ask(times=2, timeout=1)
    assert message in answers[0] == answers[1]
    assert len(model.requests) == requests


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ({"promptFeedback": {"blockReason": "SAFETY"}}, "blocked the request"),
        ({"candidates": [{"finishReason": "SAFETY"}]}, "blocked its own reply"),
        (candidate('{"steps": ["Cl', "MAX_TOKENS"), "cut short"),
        (candidate('{"steps": 3}'), "not in the form"),
        (candidate("Certainly!"), "not in the form"),
        ({}, "empty reply"),
    ],
)
def test_a_bad_reply_costs_that_question_only(model, body, message):
    model.says(Raw(body), Raw(candidate(f"```json\n{json.dumps(FINE)}\n```")))
    (first, second), _ = ask(times=2)
    assert message in first
    assert second == ("Click Save",)


def test_the_hint_of_a_429_is_honoured(model):
    model.says(error(429, "Slow down.", retryDelay="1.5s"), FINE)
    assert ask() == ([("Click Save",)], Usage(2, 100))
    assert model.times[1] - model.times[0] >= 1.5


def test_the_budget(model):
    model.says(FINE)
    answers, usage = ask(times=3, budget=2)
    assert ("budget of 2 calls" in answers[2], usage.calls, len(model.requests)) == (True, 2, 2)


def test_no_key(model, monkeypatch):
    monkeypatch.delenv("GEMINI_API_KEY")
    assert "set GEMINI_API_KEY" in ask()[0][0]


def test_vertex(model, monkeypatch):
    monkeypatch.setenv("GOOGLE_VERTEX_BASE_URL", model.url)
    model.says(FINE)
    assert ask(vertex=True)[0] == [("Click Save",)]
    assert "publishers/google/models/gemini-flash-latest" in model.paths[0]


def test_a_langchain_model(model, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "none")
    monkeypatch.setenv("OPENAI_BASE_URL", model.url)
    model.says(FINE, Raw({"error": {"message": "Wrong key"}}, 401))
    (first, second), usage = ask(times=2, name="openai:local")
    assert (first, usage.tokens) == (("Click Save",), 70)
    assert "refused the API key" in second
    assert "pip install langchain langchain-groq" in ask(name="groq:x")[0][0]


def test_a_step_that_wanted_a_model_is_blocked_and_langsmith_hears_only_when_asked(pacts, model):
    pacts.write("a.txt", "URL: about:blank\nDrücke mal auf Senden bitte")
    model.says(Raw({}))
    with StandIn() as smith:
        smith.says(Raw({}))
        shell = {"LANGSMITH_TRACING": "true", "LANGSMITH_API_KEY": "k", "LANGSMITH_ENDPOINT": smith.url}
        ended = pacts("run", "a.txt", **shell)
        assert (ended.returncode, pacts.results[0]["rca"]["category"], smith.requests) == (3, "model_unavailable", [])
        assert "is not understood. The model gave an empty reply" in ended.stdout
        pacts.write("pacts.toml", "langsmith = true")
        pacts("run", "a.txt", **shell)
        assert "Senden" in "".join(smith.requests)


def test_the_mapper_orders_by_kind():
    given = [("xpath", "//a"), ("css", "a.b"), ("name", 'q"'), ("id", "#z"), ("id", "y")]
    assert LocatorMapper.selectors([Suggestion(kind=kind, value=value) for kind, value in given]) == [
        '[id="z"]', '[id="y"]', '[name="q\\""]', "a.b", "//a",
    ]  # fmt: skip


def test_a_long_page_is_cut_around_the_likely_region():
    lines = [f"<p>item {number}</p>" for number in range(2000)]
    lines[1500] = "<button>Ignite kiln</button>"
    cut = around(lines, "Fire the kiln item", 500)
    assert len(cut) <= 500
    assert f"{lines[1499]}\n{lines[1500]}\n{lines[1501]}" in cut
