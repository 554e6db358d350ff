"""`--tag` and `--skip-tag`: Cucumber's tag expressions, with `a,b` for either and `a+b` for both."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence

from cucumber_tag_expressions import TagExpressionError, TagExpressionParser
from cucumber_tag_expressions.model import Literal

from pacts.domain.problem import UsageError


class TagFilter:
    """The values of one option. A test fits if it fits any of them."""

    def __init__(self, option: str, given: Sequence[str], known: Collection[str]) -> None:
        self._option, self._known = option, known
        self._named: list[str] = []
        parts = (" ".join(part.lower().split()) for text in given for part in text.split(","))
        self._expressions = [self._parsed(part) for part in parts if part]

    def fits(self, tags: Collection[str]) -> bool:
        return any(expression(tags) for expression in self._expressions)

    @property
    def warnings(self) -> list[str]:
        return [
            f"{self._option} names `{tag}`, which no test has."
            for tag in dict.fromkeys(self._named)
            if tag not in self._known
        ]

    def _parsed(self, text: str) -> Callable[[Collection[str]], bool]:
        named = self._named

        class Parser(TagExpressionParser):  # type: ignore[misc]
            @classmethod
            def make_operand(cls, text: str) -> Literal:
                named.append(text.removeprefix("@"))
                return Literal(named[-1])

        is_one_tag = text.removeprefix("@") in self._known  # it may have signs of the grammar in it, as `bug(12)` does
        try:
            expression: Callable[[Collection[str]], bool] = (
                Parser.make_operand(text) if is_one_tag else Parser.parse(text.replace("+", " and "))
            )
        except TagExpressionError:
            raise UsageError(
                f"{self._option} cannot read `{text}`. Join tags with `and`, `or`, `not` and brackets, "
                "as in `smoke and not (slow or manual)`."
            ) from None
        return expression
