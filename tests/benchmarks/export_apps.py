"""How many passing specs export to tests that pass: python tests/benchmarks/export_apps.py FOLDER_OF_apps.py [APP...]

Each application is run by PACTS, and then, on fresh data, by the exported tests. A test counts if it passes and the
application's own records change as the spec says that they should.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree


def python(*arguments, **options):
    return subprocess.run([sys.executable, "-m", *map(str, arguments)], capture_output=True, text=True, **options)


def exported_and_right(apps, folder, work):
    app = apps.App(folder, "")
    app.specs = {stem: spec for stem, spec in app.specs.items() if not spec.fails_at}
    version, out = app.versions[-1], work / "exported"
    apps.run(app, version, [sys.executable, "-m", "pacts"], work / "results", work / "locators")
    print(python("pacts", "export", *map(app.file, app.specs), "--locators", work / "locators", "--out", out).stdout)
    print(python("ruff", "check", "--isolated", out).stdout)
    with app.running(version) as site:
        before = app.module["records"](site)
        files = [out / f"test_{stem.replace('-', '_')}.py" for stem in app.specs]
        options = ["-p", "no:pacts", "--base-url", site.url, "--junitxml", work / "junit.xml"]
        python("pytest", *files, *options, env=os.environ | {"PASSWORD": apps.PASSWORD}, cwd=work)
        after, log = app.module["records"](site), site.log
    changed = {key: after.get(key) for key in before | after if before.get(key) != after.get(key)}
    for (stem, spec), case in zip(
        app.specs.items(), ElementTree.parse(work / "junit.xml").iter("testcase"), strict=True
    ):
        failure = case.find("failure")
        outcome, why = (
            apps.judge(spec, "", {"verdict": "pass"}, changed, log)
            if failure is None
            else ("failed", failure.get("message"))
        )
        print(f"{outcome:7}{app.name}/{stem} {why[:1500]}", flush=True)
        yield outcome == "right"


def main():
    sys.path.insert(0, sys.argv[1])
    import apps

    folders = [each.parent for each in sorted(Path(sys.argv[1]).resolve().glob("apps/*/app.py"))]
    work = Path(tempfile.mkdtemp(prefix="pacts-export-"))
    os.chdir(work)  # away from this project's pacts.toml, whose application is another
    chosen = (folder for folder in folders if folder.name in sys.argv[2:] or not sys.argv[2:])
    outcomes = [each for folder in chosen for each in exported_and_right(apps, folder, work / folder.name)]
    print(f"{sum(outcomes)} of {len(outcomes)} right. The exported files are in {work}")


if __name__ == "__main__":
    main()
