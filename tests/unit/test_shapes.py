from pacts.discovery.query.shape_words import meant_by
from pacts.domain.target import Reading
from pacts.page.shapes import SIDE, _network, shape_of


def test_each_shape_that_the_network_knows_has_a_word():
    for shape in filter(None, _network()._classes):
        assert shape in meant_by(Reading(name=shape, kind="icon")).shapes


def test_a_blank_and_a_block_are_no_shape():
    assert [shape_of(digit * SIDE * SIDE) for digit in "0f"] == ["", ""]
