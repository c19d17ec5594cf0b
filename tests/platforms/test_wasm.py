"""The JavaScript package, as node and a browser use it."""

import functools
import http.server
import json
import re
import shutil
import subprocess
import threading
from pathlib import Path

import pytest

import lowlands
from compatibility.freeze import RELEASES
from support import mover

HERE = Path(__file__).parent
PACKAGE = HERE.parents[1] / "build/wasm/package"

pytestmark = pytest.mark.platforms


def run(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    (folder / "package.json").write_text('{"type": "module"}')
    archive = run(folder, "npm", "pack", "--silent", PACKAGE).strip()
    run(folder, "npm", "install", "--offline", "--no-audit", f"./{archive}")
    return folder


def expected_of(name):
    game, released = lowlands.load(name, 2), RELEASES / "1.0.0" / name / "state.bin"
    state = game.new_state(2**64 - 1)
    move, turns = state.legal_moves()[0], state.expand_turn(limit=3000)
    return {
        "state": state.to_dict(),
        "words": [state.prompt, state.question, state.label(move)],
        "info": game.move_info(move)._asdict(),
        "events": [event._asdict() for event in state.event_info(move, 1)],
        "sheet": state.score_sheet(),
        "bytes": list(state.to_bytes()),
        "turns": [list(map(turns.line, range(len(turns)))), bool(turns.complete[0])],
        "first_result": str(turns.states[0].key()),
        "best": lowlands.bot("expert:level=1", 3).search(mover(state)).turns[0]._asdict(),
        "released": {
            "saved": json.loads(released.with_suffix(".json").read_text("utf-8")),
            "bytes": list(released.read_bytes()),
        },
    }


def test_the_installed_package_agrees_with_python(project):
    expected = {name: expected_of(name) for name in lowlands.games()}
    (project / "expected.json").write_text(json.dumps(expected))
    shutil.copy(HERE / "api.test.js", project)
    assert re.search(r"pass 20\b", run(project, "node", "--test", "api.test.js"))


def test_the_readmes_program_is_typed_and_runs(project):
    program = re.search("```js\n(.*?)```", (PACKAGE / "README.md").read_text(), re.DOTALL)[1]
    (project / "program.ts").write_text(program + "// @ts-expect-error\nstate.copy().key.x;\n")
    run(project, "tsc", "--strict", "--module", "nodenext", "--target", "es2022", "program.ts")
    state, expert = lowlands.load("tipperary", 2).new_state(7), lowlands.bot("expert:level=1")
    while not state.is_terminal:
        state.apply(expert.choose(mover(state)))
    assert json.loads(run(project, "node", "program.js")) == state.scores()


def test_the_declarations_name_what_the_module_has(project):
    listing = """import * as all from "lowlands";
    const state = all.load("arle").newState();
    const things = [state, state.game, state.view(0), state.expandTurn({limit: 1}), new all.Bot()];
    const has = (name) => name in all || things.some((thing) => name in thing);
    console.log(JSON.stringify(JSON.parse(process.argv[1]).filter((name) => !has(name))));"""
    declared = re.findall(
        r"^(?:export (?:const|function|class) |  readonly |  (?=\w+\())(\w+)",
        (PACKAGE / "lowlands.d.ts").read_text(),
        re.MULTILINE,
    )
    assert len(declared) > 60
    assert (
        run(project, "node", "--input-type=module", "-e", listing, json.dumps(declared)) == "[]\n"
    )


@pytest.fixture
def address():
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=PACKAGE)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/example/"
        server.shutdown()


def test_the_example_plays_against_the_expert_in_a_worker(chromium, address):
    tab, errors = chromium.new_page(), []
    tab.on("pageerror", lambda error: errors.append(str(error)))
    tab.goto(address)
    tab.select_option("#game", "tipperary")
    tab.wait_for_selector("#moves button:has-text('Choose tile')")
    while tab.wait_for_selector("#moves button, h1:has-text('over')").get_attribute("id") is None:
        tab.click("#moves button")
    yours, experts = map(float, re.findall(r"[\d.]+", tab.inner_text("#scores")))
    assert experts > yours
    assert "seat 1 places tile" in tab.inner_text("#log")
    assert (len(tab.workers), errors) == (1, [])
