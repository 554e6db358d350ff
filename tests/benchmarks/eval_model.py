"""Scores the prompts against a live model: `python tests/benchmarks/eval_model.py [MODEL]`. Nothing is replayed."""

import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from kept_browser import KEPT_BROWSER
from local_site import LocalSite
from pacts.settings import load
from page_cases import allowed, cases_in, run_cases


def outcome(case, seen):
    is_done = (seen.clicks, seen.values) == (case.get("clicks", []), case.get("values", {}))
    if is_done and seen.result.verdict in allowed(case.get("verdict", ["pass", "healed", "unverified"])):
        return "right"
    is_stray = Counter(seen.clicks) - Counter(case.get("clicks", [])) or seen.values.keys() - case.get("values", {})
    return "wrong" if is_stray or seen.result.verdict.is_green else "missed"


def main():
    model = load({"llm": sys.argv[1] if sys.argv[1:] else "auto"}, search=False).model
    if not model:
        sys.exit("Set GEMINI_API_KEY, or name a model: make eval-model LLM=ollama:NAME")
    count = Counter()
    with LocalSite() as site, closing(KEPT_BROWSER):
        for case in cases_in(Path(__file__).with_name("model_cases.toml")):
            with tempfile.TemporaryDirectory() as folder:
                if "after" in case:
                    run_cases([case], site, Path(folder))
                case |= case.get("after", {})
                seen = run_cases([case], site, Path(folder), llm=model, llm_timeout=120)[case["name"]]
            # A refusal is no credit to a model that never answered.
            judged = outcome(case, seen) if seen.result.llm_tokens else "unanswered"
            count.update({judged: 1, "calls": seen.result.llm_calls, "tokens": seen.result.llm_tokens})
            print(
                f"{judged:11}{case['name']:30}{seen.result.rca.summary[-110:] if seen.result.rca else ''}", flush=True
            )
    names = ("right", "wrong", "missed", "unanswered", "calls", "tokens")
    print(f"{model}: " + ", ".join(f"{count[name]} {name}" for name in names))
    return int(bool(count["wrong"] or count["unanswered"]))


if __name__ == "__main__":
    sys.exit(main())
