"""Judges what gdb shows of an optimised function by the states that it passes through at -O0.

GCC moves code, but keeps the bindings of variables in the source's order. So all the values shown
at one stop must belong to one state, and to none earlier than that of the stop before.
"""
from collections import defaultdict
from dataclasses import dataclass, field

from debug.trace import Stop

State = dict[str, set[int | None]]


@dataclass
class Verdict:
    asked: int = 0
    shown: int = 0
    wrong: list[Stop] = field(default_factory=list)


def by_function(stops: list[Stop]) -> dict[str, list[Stop]]:
    groups = defaultdict(list)
    for stop in stops:
        groups[stop.function].append(stop)
    return groups


def states_of(stops: list[Stop]) -> list[State]:
    """Until its declaration has run, a variable may also show its last value or its next."""
    states: list[State] = [{name: {value} for name, value in s.values.items()} for s in stops]
    pairs = list(zip(stops, states))
    for direction in (pairs, pairs[::-1]):
        nearest: dict[str, int | None] = {}
        for stop, state in direction:
            for name, value in stop.values.items():
                if stop.line > int(name.partition(":")[2]):
                    nearest[name] = value
            for name, value in nearest.items():
                state.setdefault(name, set()).add(value)
    return states


def judge_function(states: list[State], stops: list[Stop]) -> Verdict:
    verdict, now = Verdict(), 0
    for stop in stops:
        shown = {name: value for name, value in stop.values.items() if value is not None}
        verdict.asked += len(stop.values)
        verdict.shown += len(shown)
        for index in range(now, len(states)):
            if all(value in states[index].get(name, ()) for name, value in shown.items()):
                now = index
                break
        else:
            verdict.wrong.append(stop)
    return verdict


def judge(unoptimised: list[Stop], optimised: list[Stop]) -> dict[str, Verdict]:
    truth = by_function(unoptimised)
    return {
        function: judge_function(states_of(truth[function]), stops)
        for function, stops in by_function(optimised).items()
    }


def shown_share(verdicts: dict[str, Verdict]) -> float:
    return sum(v.shown for v in verdicts.values()) / max(1, sum(v.asked for v in verdicts.values()))
