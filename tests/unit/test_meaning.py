import pytest
from pacts.discovery.likeness import is_generated
from pacts.discovery.meaning import Lexicon, Relation
from pacts.domain.pages import page_pattern
from pacts.pom.documents import page_file

LEXICON = Lexicon()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Add to basket", "Add to bag"),
        ("Save", "Save changes"),
        ("Download report", "Export report"),
        ("New project", "Create project"),
    ],
)
def test_same_meaning(old, new):
    assert LEXICON.compare(old, new) is Relation.SAME


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Sign in", "Sign up"),
        ("Zoom in", "Zoom out"),
        ("Follow", "Unfollow"),
        ("Save", "Save and publish"),
        ("Save draft", "Save"),
        ("Delete", "Delete account"),
        ("Send message", "Send report"),
        ("Pay $49", "Pay $490"),
        ("Archive", "Delete"),
        ("Add to cart", "Add to wishlist"),
        ("Frobnicate", "Twiddle"),
    ],
)
def test_not_the_same(old, new):
    assert LEXICON.compare(old, new) is not Relation.SAME


def test_fields_keep_their_qualifiers():
    assert LEXICON.compare("Surname", "Last name", is_field=True) is Relation.SAME
    assert LEXICON.compare("Billing postcode", "Shipping postcode", is_field=True) is Relation.OPPOSITE
    assert LEXICON.compare("Password", "Confirm password", is_field=True) is Relation.MORE


def test_generated_names_are_not_identity():
    assert all(map(is_generated, ["ui-14", "row-0-edit", ":r3:", "css-qqxka", "sc-bdVaJa", "Button_root__kXyZa"]))
    assert not any(map(is_generated, ["save", "session-submit", "placeOrder", "add_to_cart"]))


@pytest.mark.parametrize(
    ("url", "pattern"),
    [
        ("https://shop.test:8443/orders/17/edit?tab=2", "/orders/{id}/edit"),
        ("http://a.test/orders/SO-1001/", "/orders/{id}"),
        ("http://a.test/api/v2/step-3#top", "/api/v2/step-3"),
        ("http://a.test/#/users/550e8400-e29b-41d4-a716-446655440000", "/#/users/{id}"),
    ],
)
def test_page_patterns(url, pattern):
    assert page_pattern(url) == pattern


def test_each_page_has_a_file_of_its_own_inside_the_folder(tmp_path):
    pages = ["/", "/index", "/healing_log", "/a/b", "/a.b", "/A/b", "/{id}", "/_", "/../x", "/" + "x" * 300]
    files = {page_file(tmp_path, page) for page in pages}
    assert len(files) == len(pages)
    assert {file.parent for file in files} == {tmp_path}
    assert tmp_path / "healing_log.json" not in files
