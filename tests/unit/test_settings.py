import os

import pytest
from pacts.domain.addresses import origin_of
from pacts.domain.problem import UsageError
from pacts.settings import load


@pytest.fixture
def loaded(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", dict(os.environ))

    def load_with(toml="", dotenv="", encoding="utf-8", **given):
        (tmp_path / "pacts.toml").write_text(toml, "utf-8")
        (tmp_path / ".env").write_text(dotenv, encoding)
        return load(given, tmp_path / "pacts.toml")

    return load_with


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_dotenv_expands_names(loaded, encoding):
    variables = loaded(
        dotenv="SITE=café.test\nHOME_PAGE=https://${SITE}/\nSIGN='a${b}'\nLOST=${NOWHERE}/", encoding=encoding
    ).variables
    assert (variables["HOME_PAGE"], variables["SIGN"]) == ("https://café.test/", "a${b}")
    assert "LOST" not in variables


def test_the_environment_beats_dotenv_in_an_expansion_too(loaded):
    os.environ["SITE"] = "ci.test"
    assert loaded(dotenv="SITE=own.test\nHOME_PAGE=${SITE}/").variables["HOME_PAGE"] == "ci.test/"


@pytest.mark.parametrize(
    ("dotenv", "encoding", "said"),
    [
        ("A=1\n\n\nnot a line", "utf-8", r"\.env:4: this is not NAME=VALUE"),
        ("WORD=Größe ändern", "cp1252", "save it as UTF-8"),
    ],
)
def test_dotenv_is_never_misread(loaded, dotenv, encoding, said):
    with pytest.raises(UsageError, match=said):
        loaded(dotenv=dotenv, encoding=encoding)


def test_variables_are_as_they_were_written(loaded):
    settings = loaded("timeout = 1.5\n[vars]\nPRICE = 19.90\nGIFT = true\nCOUNT = 3\nTINY = 0.0000001")
    assert [settings.variables[name] for name in ("PRICE", "GIFT", "COUNT", "TINY")] == [
        "19.90",
        "true",
        "3",
        "0.0000001",
    ]
    assert settings.timeout == 1.5


@pytest.mark.parametrize(
    ("dotenv", "llm", "has_model"),
    [
        ("GOOGLE_API_KEY=for-maps", None, False),
        ("GOOGLE_GENAI_USE_VERTEXAI=true", None, False),
        ("GOOGLE_API_KEY=for-maps", "gemini-flash-latest", True),
        ("GEMINI_API_KEY=ours", None, True),
    ],
)
def test_a_model_needs_consent_and_is_announced(loaded, dotenv, llm, has_model):
    settings = loaded(dotenv=dotenv, llm=llm)
    assert (bool(settings.model), "gemini-flash-latest" in settings.model_notice) == (has_model, has_model)


def test_only_the_named_provider_is_given_its_keys(loaded):
    loaded(dotenv="AZURE_OPENAI_API_KEY=one\nOPENAI_API_VERSION=two\nSTRIPE_KEY=three", llm="azure_openai:x")
    assert [os.environ.get(name) for name in ("AZURE_OPENAI_API_KEY", "OPENAI_API_VERSION", "STRIPE_KEY")] == [
        "one",
        "two",
        None,
    ]


@pytest.mark.parametrize(
    ("given", "is_reused"),
    [
        ({}, False),
        ({"base_url": "http://127.0.0.1:8000/shop"}, False),
        ({"base_url": "http://localhost:9"}, True),
        ({"env": "staging"}, True),
    ],
)
def test_a_server_that_the_user_names_in_place_of_the_applications_is_used_as_it_is(loaded, given, is_reused):
    toml = 'base_url = "http://localhost:${PORT}"\n[app]\ncommand = "serve"\n[env.staging]\nbase_url = "https://staging.test"'
    assert loaded(toml, "PORT=8000", **given).app.reuse == is_reused


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"proxy": "socks5://bo:word@127.0.0.1:1080"}, "no password"),
        ({"trusted_origins": ["api.test"]}, "whole origin"),
        ({"headers": {"X-Team": "blue"}, "browser": "firefox"}, "Headers need Chromium"),
    ],
)
def test_what_cannot_be_done_safely_is_refused(loaded, given, said):
    loaded(proxy="socks5://127.0.0.1:1080", trusted_origins=["https://api.test"], headers={"X-Team": "blue"})
    with pytest.raises(UsageError, match=said):
        loaded(**given)


@pytest.mark.parametrize(
    ("url", "origin"),
    [
        ("https://Shop.test:443/a", "https://shop.test"),
        ("http://bo:word@shop.test:08000/", "http://shop.test:8000"),
        ("https://bücher.test/", "https://xn--bcher-kva.test"),
        ("http://[::1]:80", "http://[::1]"),
        ("/a", ""),
    ],
)
def test_an_origin_is_as_a_browser_writes_it(url, origin):
    assert origin_of(url) == origin
