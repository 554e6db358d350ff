import base64
import html
import json
import unicodedata
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pacts.domain.results import Status, StepResult, TestResult, Verdict
from pacts.domain.secrets import MASK, Secrets, is_secret_name
from pacts.output import for_terminal
from pacts.settings import load

# The letters around a secret are others than its own, so that any piece of it that is left can be seen.
SIGNS = " /\\&<>\"'%+#?;=@:{}é密😀"
secrets = st.builds(
    "{}{}{}".format,
    st.text("QZXJ", min_size=2, max_size=4),
    st.text("QZXJ" + SIGNS, max_size=12),
    st.text("QZXJ", min_size=2, max_size=4),
)
around = st.text("ghimnop 0123456789%&\\/=;<>\n", max_size=12)
LETTERWISE = [
    str,
    str.lower,
    lambda letter: "".join(f"%{byte:02X}" for byte in letter.encode()),
    lambda letter: "".join(f"%{byte:02x}" for byte in letter.encode()),
    lambda letter: f"&#{ord(letter)};",
    lambda letter: f"&#x{ord(letter):X};",
    html.escape,
    lambda letter: json.dumps(letter)[1:-1],
    lambda letter: letter.replace(" ", "+"),
    lambda letter: unicodedata.normalize("NFD", letter),
]
WHOLE = [str, html.escape, lambda text: quote(text, safe=""), lambda text: json.dumps(text)[1:-1]]


@given(secrets, around, around, st.data())
def test_a_secret_is_hidden_however_each_character_is_written(secret, before, after, data):
    written = "".join(data.draw(st.sampled_from(LETTERWISE))(letter) for letter in secret)
    text = data.draw(st.sampled_from(WHOLE))(written)
    left = Secrets([secret]).scrub(f"first {before}{text}{after} last")
    start, _, rest = left.partition(MASK)
    assert start.startswith("first ")
    assert left.endswith(" last")
    assert f"first {before}".startswith(start[: len(before) + 6])
    assert rest
    assert len(left) <= len(f"first {before}{after} last") + len(MASK) + 4


@given(secrets, st.binary(max_size=8), st.binary(max_size=8), st.sampled_from(WHOLE), st.booleans())
def test_a_secret_is_hidden_in_base64_at_every_alignment(secret, before, after, escape, is_url_safe):
    encode = base64.urlsafe_b64encode if is_url_safe else base64.b64encode
    letters = encode(before + secret.encode() + after).decode()
    left = Secrets([secret]).scrub(f"Basic {escape(letters)} sent")
    assert MASK in left
    assert escape(letters[len(before) * 4 // 3 + 2 :][:4]) not in left.partition(MASK)[2][:4]
    assert len(left) <= len(f"Basic {escape(letters)} sent") - len(secret.encode()) * 4 // 3 + 2 + len(MASK)


@given(secrets, around)
def test_other_text_is_left_alone(secret, text):
    assert Secrets([secret]).scrub(text.replace("/", "").replace("=", "")) == text.replace("/", "").replace("=", "")


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Wrong: Vk4/ott er&7 here", "Wrong: ••• here"),
        ("/t/Vk4/ott%20er&7/next", "/t/•••/next"),
        ("Vk4/o\n<b>tt er&amp;7</b>", "•••</b>"),
        ("it begins Vk4/ott%2…", "it begins •••…"),
        (b"Vk4/ott er&7".hex(), "•••"),
        ("Vk4/ott is another word", "Vk4/ott is another word"),
    ],
)
def test_disguises(text, left):
    assert Secrets(["Vk4/ott er&7"]).scrub(text) == left


def test_a_short_secret_is_hidden_only_as_a_word():
    assert Secrets(["no"]).scrub("no, not now") == "•••, not now"


def test_paths_and_our_own_words_survive_a_common_password():
    step = StepResult(1, "Type pass into Code", Status.PASS, action="fill")
    result = Secrets(["pass", "fill"]).scrub(TestResult("a", "pass/a.txt", 1, Verdict.PASS, steps=(step,)))
    assert (result.file, result.verdict, result.steps[0].action) == ("pass/a.txt", "pass", "fill")
    assert result.steps[0].text == "Type ••• into Code"


@pytest.mark.parametrize(
    ("address", "token"),
    [
        ("https://shop.test/in?next=/cart&access_token=Hn3kq81LLp#top", "Hn3kq81LLp"),
        ("https://shop.test/in#id_token=Hn3kq81LLp", "Hn3kq81LLp"),
        ("/in?user=bo&pwd=otter", "otter"),
        ("/in?next=%2Fback%3Ftoken%3DHn3kq81LLp%26a%3Db", "Hn3kq81LLp"),
        ("/cart;jsessionid=5F1A0C77D2", "5F1A0C77D2"),
        ("/files/a?X-Signature=00ab11cd22", "00ab11cd22"),
        ("/d/3f9a61c07be24d58a1c4e9b07d2f6a35/view", "3f9a61c07be24d58a1c4e9b07d2f6a35"),
        ("/invite/123e4567-e89b-12d3-a456-426614174000", "123e4567-e89b-12d3-a456-426614174000"),
        ("postgres://shop:ot:t3r@db/shop", "ot:t3r"),
    ],
)
def test_a_token_in_an_address_is_hidden(address, token):
    left = Secrets().scrub(f"Went to {address}.")
    before, _, after = address.partition(token)
    assert token not in left
    assert left.startswith(f"Went to {before}{MASK}")
    assert left.endswith(f"{after}.")
    assert Secrets().scrub(left) == left


@pytest.mark.parametrize(
    "address",
    [
        "https://shop.test/orders/123e4567-e89b-12d3-a456-426614174000?page=2&key=settings",
        "/products/phone-15-pro-max-256gb?code=US",
        "/reset/choose-a-password",
        "/static/main.3f2a1b9c8d7e6f5a4b3c.js",
        "/api/getUserAccountDetailsByIdentifier",
        "http://127.0.0.1:8000/share/2031-04-15",
    ],
)
def test_an_ordinary_address_is_left_alone(address):
    assert Secrets().scrub(address) == address


def test_a_common_word_as_a_password_damages_no_address_or_selector():
    secrets = Secrets(["admin", "name"])
    assert secrets.scrub('Type "admin" at /admin/login into Admin') == 'Type "•••" at /admin/login into Admin'
    assert secrets.scrub('role=link[name="admin"]', spares_common=True) == 'role=link[name="admin"]'


def test_links_with_different_tokens_stay_different():
    one, other = (Secrets().scrub(f"/d/3f9a61c07be24d58a1c4e9b07d2f6a3{last}") for last in "56")
    assert one != other


@pytest.mark.parametrize(
    "name",
    "DB_PASS APIKEY ADMIN_PWD DB_PASSWD PGPASSWORD clientSecret authToken SMTP_PW Passwort AWS_CREDENTIALS".split(),
)
def test_secret_names(name):
    assert is_secret_name(name)


@pytest.mark.parametrize("name", "MONKEY KEYWORD PASSENGER BYPASS pass_fail TOKENIZER SECRETARY".split())
def test_other_names(name):
    assert not is_secret_name(name)


@pytest.mark.parametrize("user", ["a", "bo", "eve"])
def test_what_the_settings_send_is_hidden(user):
    headers = {"Cookie": "sid=Op3nSesame; theme=dark; cart=77ab90cd12", "Authorization": "Bearer t0k3n"}
    load({"basic_auth": f"{user}:Dr4wbridge", "headers": headers}, search=False)
    basic = base64.b64encode(f"{user}:Dr4wbridge".encode()).decode()
    left = for_terminal(f"{basic} Op3nSesame 77ab90cd12 t0k3n in the dark")
    assert left.split()[1:] == [MASK, MASK, MASK, "in", "the", "dark"]
    assert len(left.split()[0]) < 12


def test_a_secret_that_no_spec_uses_is_hidden_unless_it_is_a_plain_word(monkeypatch):
    monkeypatch.setenv("MAIL_PASSWORD", "Un1used-one")
    monkeypatch.setenv("DB_PASSWORD", "postgres")
    load({}, search=False)
    assert for_terminal("postgres said Un1used-one") == "postgres said •••"


@pytest.mark.parametrize("options", [(), ("--json",)])
def test_plan_hides_passwords_and_shows_the_rest(pacts, options):
    steps = [
        'Type "Leith" into Town',
        'Type "Ott3rOne" into Password',
        "Type Ott3rTwo into PIN",
        "Wobble in with Ott3rFour as the password",
        'Click Password and type "Ott3rFive"',
        'Type "bo" into Username, press Tab and type "Ott3rSix"',
    ]
    pacts.write("a.txt", "Test: a\nURL: http://qa:Ott3rThree@127.0.0.1/\n" + "\n".join(steps))
    said = pacts("plan", "a.txt", *options).stdout
    assert "Leith" in said
    assert "Ott3r" not in said


@pytest.mark.parametrize("command", ["::error::x", "  ::add-mask::x", "##[error]x", "a ##vso[task.complete]"])
def test_text_cannot_become_a_command_to_ci(command):
    lines = for_terminal(f"cell\n{command}").split("\n")
    assert not lines[1].strip().startswith("::")
    assert "##" not in lines[1]
    assert lines[1].replace(" ", "") == command.replace(" ", "")


def test_a_common_word_as_a_password_is_hidden_as_a_value_and_not_given_away_in_prose():
    secrets = Secrets(["password"])
    for prose in ("Leave the password field blank", "Forgot password?", "Go to password reset"):
        assert secrets.scrub(prose) == prose
    assert secrets.scrub('Type "password" into the password field') == 'Type "•••" into the password field'
    assert secrets.scrub("Log in as bo with the password password") == "Log in as bo with the password •••"
