"""One run of the benchmark held against another."""

from typing import Any

from lowlands.bench.report import Report


def _settings(report: Report) -> dict[str, Any]:
    """All that decides the rates, apart from the code."""
    identity, machine = report.identity, report.machine
    components = identity["components"]
    return {
        "game": identity["game"],
        "players": identity["players"],
        "options": identity["options"],
        "components": f"{components.get('set')} ({components.get('digest')})",
        "rules version": identity["rules_version"],
        "threads": report.threads,
        "seed": report.seed,
        "processor": machine.get("processor"),
        "compiler": machine.get("compiler"),
        "instruction set": machine.get("instruction_set"),
        "Python": machine.get("python"),
        "release": machine.get("lowlands"),
    }


def compare(old: Report, new: Report) -> dict[str, Any]:
    """What `lowlands bench --compare --json` reports.

    A change within the two runs' spreads may be noise. Rows whose steps differ get no ratio.
    """
    before, after = ({rate.name: rate for rate in run.rates} for run in (old, new))
    changes, left_out = [], []
    for name in after | before:
        then, now = before.get(name), after.get(name)
        if then is None or now is None:
            which = "earlier" if now is None else "later"
            left_out.append({"name": name, "reason": f"only the {which} run has it"})
        elif then.step != now.step:
            left_out.append(
                {"name": name, "reason": f"a step was {then.step!r} and is {now.step!r}"}
            )
        else:
            ratio = now.per_second / then.per_second
            changes.append(
                {
                    "name": name,
                    "before": then.per_second,
                    "after": now.per_second,
                    "ratio": ratio,
                    "within_noise": abs(ratio - 1) <= (then.spread + now.spread) / 2,
                }
            )
    were, are = _settings(old), _settings(new)
    same_games = (old.identity, old.seed) == (new.identity, new.seed)
    return {
        "same_signature": old.signature == new.signature if same_games else None,
        "different_settings": [
            {"name": name, "before": were[name], "after": are[name]}
            for name in were
            if were[name] != are[name]
        ],
        "changes": changes,
        "not_compared": left_out,
    }
