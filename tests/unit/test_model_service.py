"""The real SDKs against a scripted server."""

import asyncio
import json
import sys
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import langsmith.utils
import pytest
from pacts.domain.advice import ModelError, Usage
from pacts.llm.adviser import ModelAdviser, around
from pacts.llm.answers import Candidate, HelpAnswer
from pacts.llm.service import ModelOptions, Service
from pacts.llm.transport import asked_wait
from stand_in_model import Raw, StandIn, candidate, completion, draft, error

FINE = draft("Click Save")


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The pauses between attempts, which are noted and not taken."""
    asked, sleep = [], asyncio.sleep

    async def noted(seconds):
        asked.extend([seconds] if seconds else [])
        await sleep(0)

    monkeypatch.setattr(asyncio, "sleep", noted)
    return asked


@pytest.fixture
def openai(model, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "none")
    monkeypatch.setenv("OPENAI_BASE_URL", model.url)
    return model


def ask(times=1, name="gemini-flash-latest", troubles=None, **options):
    async def asking():
        service, usage, answers = Service(ModelOptions(name, **options)), Usage(), []
        for _ in range(times):
            try:
                answers.append((await ModelAdviser(service, usage).draft("Speichern", False, "")).steps)
            except ModelError as refusal:
                answers.append(str(refusal))
        await service.close()
        if troubles is not None:
            troubles.extend(service.troubles)
        return answers, usage

    return asyncio.run(asking())


@pytest.mark.parametrize(
    ("answer", "message", "requests"),
    [
        (error(400, "API key not valid."), "refused the API key", 1),
        (error(404, "No such model."), "404 No such model", 1),
        (error(503, "Overloaded."), "503 Overloaded", 3),
        (error(429, "Daily quota.", retryDelay="3600s"), "rate limit", 1),
        (error(522, "Timed out."), "522 Timed out", 3),
        (error(500, {"cause": "disk"}), "disk", 3),
        (Raw("{", headers={"Content-Length": "90"}), "could not be reached", 3),
        (Raw("not gzip", headers={"Content-Encoding": "gzip"}), "could not be reached", 3),
        (Raw({"candidates": 7}), "not Gemini's format", 3),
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


@pytest.mark.parametrize("status", [400, 413])
def test_a_question_that_is_refused_costs_that_question_only(model, status):
    model.says(error(status, "The input is too long."), FINE)
    assert ask(times=2)[0] == [f"refused a question ({status} The input is too long)", ("Click Save",)]


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (Raw(completion(FINE, "content_filter")), "blocked its own reply"),
        (Raw(completion(FINE, "length")), "cut short"),
        (Raw(completion(FINE, "model_context_window_exceeded")), "cut short"),
        (Raw({"error": {"message": "context_length_exceeded"}}, 400), "too long"),
        (Raw({"error": {"message": "Odd input"}}, 400), "refused a question"),
    ],
)
def test_a_langchain_model_is_asked_again_after_a_bad_reply(openai, answer, message):
    openai.says(answer, FINE)
    (first, second), _ = ask(times=2, name="openai:local")
    assert message in first
    assert (second, len(openai.requests)) == (("Click Save",), 2)


@pytest.mark.parametrize(
    ("name", "answer", "seconds"),
    [
        ("gemini-flash-latest", error(429, "Slow down.", retryDelay="1.5s"), 1.5),
        ("gemini-flash-latest", Raw({}, 429, headers={"Retry-After": "7"}), 7),
        ("openai:local", Raw({}, 429, headers={"Retry-After": "2.5"}), 2.5),
        ("openai:local", Raw({}, 503, headers={"retry-after-ms": "1250", "Retry-After": "2"}), 1.25),
        ("openai:local", Raw({}, 522, headers={"Retry-After": "soon"}), 0.5),
    ],
)
def test_the_delay_that_a_service_asks_for_is_waited_out(openai, waits, name, answer, seconds):
    openai.says(answer, FINE)
    answers, usage = ask(name=name)
    assert (answers, usage.calls, waits) == ([("Click Save",)], 2, [seconds])


def test_a_delay_may_be_a_date():
    in_an_hour = format_datetime(datetime.now(UTC) + timedelta(hours=1), usegmt=True)
    assert asked_wait({"retry-after": in_an_hour}) == pytest.approx(3600, abs=600)
    assert asked_wait({"retry-after": "Sun, 06 Nov 1994 08:49:37 GMT"}) == 0


@pytest.mark.parametrize("refusal", [Raw({}, 403), Raw(drop=True)])
def test_a_trace_that_is_refused_is_a_warning(model, monkeypatch, refusal):
    model.says(FINE)
    troubles = []
    with StandIn() as smith:
        smith.says(refusal)
        monkeypatch.setenv("LANGSMITH_API_KEY", "k")
        monkeypatch.setenv("LANGSMITH_ENDPOINT", smith.url)
        langsmith.utils.get_env_var.cache_clear()
        assert ask(times=2, langsmith=True, troubles=troubles)[0] == [("Click Save",)] * 2
        assert smith.requests
    assert [trouble.partition(":")[0] for trouble in troubles] == [
        "LangSmith did not take a trace, and was sent no more"
    ]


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


def test_a_langchain_model(openai):
    openai.says(FINE, Raw({"error": {"message": "Wrong key"}}, 401))
    (first, second), usage = ask(times=2, name="openai:local")
    assert (first, usage.tokens) == (("Click Save",), 70)
    assert "refused the API key" in second


def test_a_missing_package_is_named_by_langchain(monkeypatch):
    monkeypatch.setitem(sys.modules, "langchain_aws", None)
    assert "pip install langchain-aws" in ask(name="bedrock:x")[0][0]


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


def test_candidates_keep_the_models_order():
    given = [("xpath", "//a"), ("ref", "12"), ("css", "a.b"), ("name", 'q"'), ("id", "#z"), ("ref", "z")]
    answer = HelpAnswer(outcome="element", candidates=[Candidate(kind=kind, value=value) for kind, value in given])
    assert answer.advice.candidates == ("//a", 12, "a.b", '[name="q\\""]', '[id="z"]', 0)
    assert not answer.model_copy(update={"outcome": "not_there"}).advice.candidates


def test_a_long_page_is_cut_around_the_likely_region():
    lines = [f"<p>item {number}</p>" for number in range(2000)]
    lines[1500] = "<button>Ignite kiln</button>"
    cut = around(lines, "Fire the kiln item", 500)
    assert len(cut) <= 500
    assert f"{lines[1499]}\n{lines[1500]}\n{lines[1501]}" in cut


def test_the_applications_own_key_is_not_the_one_that_is_spent(pacts, model):
    model.says(draft("Click Save"))
    pacts("run", pacts.write("a.txt", "Bitte speichern"), GOOGLE_API_KEY="for-the-maps")
    assert model.keys == ["not-a-real-key"]
