"""The server's calls, and its guards."""

import base64
import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

import lowlands
from lowlands.web import advice
from lowlands.web.folder import Folder
from lowlands.web.playing import Playing
from lowlands.web.saves import Saves
from web.clicking import saved
from web.support import RefusedError

ANN, BOB, BOT = {"name": "Ann"}, {"name": "Bob"}, {"bot": "greedy"}


class Sitting:
    def __init__(self, served, name, pauses=False):
        self.served, self.name, self.pauses = served, name, pauses
        self.now = served.call("table/open", name=name, pauses=pauses)

    def call(self, verb, **fields):
        common = {"name": self.name, "revision": self.now["revision"], "pauses": self.pauses}
        return self.served.call(f"table/{verb}", **common | fields)

    def do(self, verb, **fields):
        self.now = self.call(verb, **fields)

    def play(self, name):
        self.do("move", line=[next(m["move"] for m in self.now["moves"] if m["name"] == name)])


def new(served, game, *seats, **fields):
    return Sitting(served, served.call("new", game=game, seats=seats, **fields)["name"])


def upload(served, data, file="game.json"):
    return served.call("upload", file=file, data=base64.b64encode(data).decode())["name"]


def sit_at(served, state, *seats, pauses=False):
    tags = {f"seat {seat}": spec for seat, spec in enumerate(seats)}
    data = json.dumps(lowlands.Record(state, tags=tags).to_dict()).encode()
    return Sitting(served, upload(served, data), pauses)


def first_state(game, is_wanted):
    bot = lowlands.bot("random")
    for seed in range(50):
        state = game.new_state(seed)
        while not state.is_terminal:
            if is_wanted(state):
                return state
            state.apply(bot.choose(state.view(state.current_player)))
    raise AssertionError("no such position")


def test_the_first_line_is_a_local_address(served):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", served.address)
    response, body = served.request("GET", "/")
    assert b"main.js" in body
    assert "default-src 'self'" in response.getheader("Content-Security-Policy")


def test_a_port_in_use_is_one_line(served, cli, tmp_path):
    refusal = cli("web", "--port", served.port, "--no-browser", "--folder", tmp_path).refusal()
    assert "already in use; --port 0" in refusal


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.test"},
        {"Host": "127.0.0.1.example.test:{port}"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "http://example.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(served, headers):
    headers = {key: value.format(port=served.port) for key, value in headers.items()}
    before = set(served.folder.iterdir())
    request = json.dumps({"game": "arle", "seats": [ANN]})
    assert served.request("POST", "/api/new", request, **headers)[0].status == 403
    assert served.request("GET", "/", **headers)[0].status == 403
    assert set(served.folder.iterdir()) == before


def test_a_request_names_no_path(served, tmp_path):
    lowlands.Record(lowlands.load().new_state()).save(served.folder.parent / "outside.json")
    (tmp_path / "box.toml").write_text('[set]\ngame = "lowlands"\nbased_on = "standard"\n')
    for name in ("../outside", str(served.folder.parent / "outside"), "", "\0"):
        with pytest.raises(RefusedError, match="there is no game called"):
            served.call("table/open", name=name)
    for field in ("box", "set"):
        with pytest.raises(RefusedError, match=field):
            new(served, "lowlands", ANN, BOT, **{field: str(tmp_path / "box.toml")})
    assert served.request("GET", "/../app.py")[0].status == 404
    data = json.dumps(lowlands.Record(lowlands.load().new_state()).to_dict()).encode()
    assert upload(served, data, "../../up.json") == "up"


@pytest.mark.parametrize("spec", ["this:Bot", "expert:weights=/dev/zero", "ismcts:seconds=86400"])
def test_neither_a_request_nor_a_file_names_code_or_weights(served, spec):
    with pytest.raises(RefusedError, match="bot: expected one of"):
        new(served, "lowlands", ANN, {"bot": spec})
    state = lowlands.load("tipperary", 2).new_state(1)
    sitting = sit_at(served, state, spec, "human")
    sitting.do("think")
    stand_in = sit_at(served, state, "expert", "human")
    stand_in.do("think")
    assert saved(served, sitting.name).moves == saved(served, stand_in.name).moves != ()


def test_a_request_is_limited_in_size(served):
    response, body = served.request("POST", "/api/lobby", b" " * (2 * 2**20) + b"{}")
    assert (response.status, b"longer than the limit" in body) == (400, True)


def test_any_odd_field_is_refused_or_harmless(served):
    sitting = new(served, "lowlands", ANN, BOB)
    sitting.do("sit")
    common = {"name": sitting.name, "revision": sitting.now["revision"], "pauses": False}
    review = {"name": sitting.name, "seat": 0, "number": 0, "variation": [], "pauses": False}
    requests = {
        "new": {"game": "arle", "seats": [ANN], "variants": {}, "set": "standard", "follow": 0},
        "cover": {"game": "arle"},
        "upload": {"file": "a.json", "data": "e30="},
        "table/move": common | {"line": []},
        "table/hint": common,
        "review/open": review,
        "review/scene": review,
    }
    odd = [None, True, -1, 10**30, 0.5, "\ud800", [[]], [{"name": "\n"}], [[-7]], {"buildings": []}]
    before = (served.folder / f"{sitting.name}.json").read_bytes()
    for call, request in requests.items():
        for key, value in ((key, value) for key in request for value in odd):
            response, body = served.request(
                "POST", f"/api/{call}", json.dumps(request | {key: value})
            )
            assert response.status in (200, 400), (call, key, value, body)
    assert (served.folder / f"{sitting.name}.json").read_bytes() == before


def test_an_illegal_or_stale_move_changes_nothing(served):
    sitting = new(served, "lowlands", ANN, BOT)
    game = lowlands.load("lowlands", 2)
    good, bad = game.parse_move("farmer 2 draw"), game.parse_move("draw 4")
    with pytest.raises(RefusedError, match="not among the moves"):
        sitting.call("move", line=[good, bad])
    assert len(saved(served, sitting.name)) == 0
    sitting.call("move", line=[good])
    with pytest.raises(RefusedError, match="moved on"):
        sitting.call("move", line=[game.parse_move("draw 1")])
    assert len(saved(served, sitting.name)) == 1


def test_what_a_seat_cannot_see_changes_no_reply(served):
    game = lowlands.load("lowlands", 2)
    view = first_state(
        game, lambda s: s.round == 2 and s.at_turn_start and not s.current_player
    ).view(0)
    worlds = [view.sample(seed) for seed in (1, 2)]
    assert worlds[0].view(1) != worlds[1].view(1)
    replies = []
    for world in worlds:
        sitting = sit_at(served, world, "human", "greedy")
        subject = {"name": sitting.name}
        variation = [[game.parse_move(name)] for name in ("farmer 4 draw", "draw 4")]
        replies.append(
            [
                sitting.now,
                sitting.call("hint"),
                served.call("review/open", **subject),
                served.call("review/judge", **subject),
                served.call("review/scene", **subject, number=0, variation=variation),
            ]
        )
    assert replies[0] == replies[1]


def test_the_log_and_the_review_hide_a_rivals_draws(served):
    sitting = new(served, "lowlands", ANN, BOB)
    sitting.do("sit")
    sitting.play("farmer 4 draw")
    sitting.play("draw 4")
    record = saved(served, sitting.name)
    assert sitting.now["picture"] == record.state.view(0).to_svg(names=record.names, hit_areas=True)
    sitting.do("sit")
    assert (sitting.now["awaited"], sitting.now["moves"]) == (1, [])
    assert sitting.now["picture"] == record.state.view(lowlands.SPECTATOR).to_svg(
        names=record.names, hit_areas=True
    )
    with pytest.raises(RefusedError):
        sitting.call("hint")
    sitting.do("sit")
    told = [line for entry in sitting.now["log"] for line in entry["lines"]]
    seen = {event.text for step in record.event_info(1) for event in step if event.text}
    assert {re.sub(r" \(\d times\)", "", line) for line in told} == seen
    assert record.log(1) != record.log(0)
    assert served.call("review/open", name=sitting.name)["choose"] == [0, 1]
    with pytest.raises(RefusedError, match="one person's seat"):
        served.call("review/scene", name=sitting.name, number=0)


@pytest.mark.parametrize(("name", "closer"), [("rising-tide", "pass"), ("arle", "end turn")])
def test_an_idle_window_closes_itself_unless_the_player_wants_it(served, name, closer):
    game = lowlands.load(name, 2)
    state = first_state(
        game,
        lambda state: (
            state.prompt in ("event", "close")
            and state.is_legal(closer)
            and len(state.legal_moves()) > 1
        ),
    )
    asked = sit_at(served, state, "human", "human", pauses=True)
    assert [move["move"] for move in asked.now["moves"]] == state.legal_moves()
    assert [move["name"] for move in asked.now["moves"] if not move["aside"]] == [closer]

    spared = sit_at(served, state, "human", "human")
    assert saved(served, spared.name).moves[0].move == game.parse_move(closer)
    assert not spared.now["canUndo"]
    spared.pauses = True
    while len(saved(served, spared.name)):
        spared.do("undo")
    assert spared.now["moves"] == asked.now["moves"]


def test_a_piece_is_taken_back_as_one_with_the_bots_reply(served):
    sitting = new(served, "tipperary", ANN, BOT)
    start = sitting.now
    line = sitting.call("hint")["turns"][0]["line"]
    sitting.do("move", line=line)
    while sitting.now["thinking"]:
        sitting.do("think")
    assert len(saved(served, sitting.name)) >= len(line) >= 3
    sitting.do("undo")
    assert sitting.now["picture"] == start["picture"]
    assert sitting.now["log"] == start["log"]


def test_the_terminal_resumes_a_game_of_the_page(served, cli, monkeypatch):
    sitting = new(served, "arle", ANN, BOT, variants={"buildings": "Those of a first game"})
    answers = iter(["pass", "quit"])
    monkeypatch.setattr("builtins.input", lambda prompt: next(answers))
    done = cli("play", "--resume", served.folder / f"{sitting.name}.json")
    assert "Ann in seat 0, Greedy in seat 1" in done.out
    log = Sitting(served, sitting.name).now["log"]
    assert log[-1]["step"] == len(saved(served, sitting.name)) > 1


def test_files_are_read_as_people_save_them_and_a_bad_one_is_named(served):
    record = lowlands.Record(lowlands.load("arle", 1).new_state(), ["Åsa"])
    text = json.dumps(record.to_dict(), indent=1, ensure_ascii=False).replace("\n", "\r\n")
    assert saved(served, upload(served, text.encode("utf-16"))) == record
    with pytest.raises(RefusedError, match=r"^notes\.json: not valid JSON"):
        upload(served, b"{oops", "notes.json")
    (served.folder / "stray.json").write_text('{"game": ["chess"]}')
    listed = {entry["name"]: entry for entry in served.call("lobby")["saves"]}
    assert "game: expected text" in listed["stray"]["error"]


def test_every_variant_on_offer_can_be_played(served):
    for game in served.call("lobby")["games"]:
        for option, captions in game["variants"].items():
            names = [
                new(served, game["name"], ANN, BOT, variants={option: c}).name for c in captions
            ]
            assert len({saved(served, name).game for name in names}) == len(captions)


def test_a_box_is_played_with_the_weights_beside_it(served):
    changes = '[changes]\n"scoring.largest_flock" = 9\n'
    (served.folder / "mine.toml").write_text(
        f'[set]\ngame = "tipperary"\nbased_on = "standard"\n{changes}'
    )
    sitting = new(served, "tipperary", ANN, {"bot": "expert:level=1"}, box="mine")
    assert saved(served, sitting.name).game.components["scoring"]["largest_flock"] == 9
    assert sitting.call("hint")["turns"]
    (served.folder / "mine.weights").write_bytes(b"damaged")
    with pytest.raises(RefusedError, match=r"mine\.weights"):
        sitting.call("hint")


def test_a_search_blocks_no_move_and_their_number_is_limited(tmp_path, monkeypatch):
    lowlands.Record(lowlands.load("arle", 1).new_state()).save(tmp_path / "game.json")
    calls = Playing(Saves(Folder(tmp_path))).calls()
    now = calls["table/open"]({"name": "game"})
    request = {"name": "game", "revision": now["revision"]}
    begun, released = threading.Barrier(advice.MAX_SEARCHES + 1), threading.Event()

    def endless(bot, view, cancel):
        begun.wait(30)
        released.wait(30)
        return SimpleNamespace(turns=[])

    monkeypatch.setattr(lowlands.NativeBot, "search", endless)
    with ThreadPoolExecutor(advice.MAX_SEARCHES) as pool:
        hints = [pool.submit(calls["table/hint"], request) for _ in range(advice.MAX_SEARCHES)]
        begun.wait(30)
        with pytest.raises(lowlands.LowlandsError, match="searches are running already"):
            calls["table/hint"](request)
        calls["table/move"](request | {"line": [now["moves"][0]["move"]]})
        assert not any(hint.done() for hint in hints)
        released.set()
    assert len(lowlands.Record.load(tmp_path / "game.json")) >= 1


def test_a_search_ends_at_its_time_limit():
    view = lowlands.load("lowlands", 2).new_state().view(0)
    with advice.searching(0.05) as cancel:
        assert lowlands.bot("expert:seconds=3600").search(view, cancel=cancel).turns


def test_the_web_names_no_game():
    names = re.compile(
        r"tiefland|rising.tide|tipperary|\barle\b|(load\(|== ?)\"lowlands\"", re.IGNORECASE
    )
    root = Path(advice.__file__).parent
    files = [path for path in root.rglob("*") if path.suffix in (".py", ".js", ".css", ".html")]
    assert len(files) > 20
    assert [path.name for path in files if names.search(path.read_text(encoding="utf-8"))] == []


@pytest.mark.parametrize(("name", "kind"), [("tipperary", "draw"), ("lowlands", "farmyard")])
def test_at_a_followed_table_what_may_be_drawn_has_a_picture(served, name, kind):
    sitting = new(served, name, ANN, BOB, follow=0)
    pictures = {}
    while sitting.now["mover"] == lowlands.CHANCE:
        moves = sitting.now["moves"]
        pictures.setdefault(moves[0]["kind"], {move.get("picture") for move in moves})
        sitting.do("move", line=[moves[0]["move"]])
    assert len(pictures[kind]) >= 4
    assert all(picture.startswith("<svg") for picture in pictures[kind])


def test_a_fence_that_cannot_be_paid_for_says_so(served):
    game = lowlands.load("lowlands", 2)

    def has_one_card(state):
        farm = state.farms[state.current_player]
        return state.is_legal("farmer 4 fences") and farm.hand_size == 1 and not farm.tiles

    sitting = sit_at(served, first_state(game, has_one_card), "human", "human")
    sitting.do("sit")
    sitting.play("farmer 4 fences")
    notes = []
    for _ in range(2):
        fence = next(move for move in sitting.now["moves"] if move["kind"] == "fence")
        notes.append("cannot pay" in fence["note"])
        sitting.play(fence["name"])
    assert notes == [False, True]
