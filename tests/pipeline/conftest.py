from dataclasses import replace

import pytest

from brain_assets import graph


@pytest.fixture
def alter(monkeypatch):
    """Pass what a step makes through a function: `alter("facts", lambda facts: facts.head(0))`."""
    steps = graph.all_steps()
    monkeypatch.setattr(graph, "all_steps", lambda: steps)

    def apply(name, change):
        sound = steps[name].compute

        def changed(*inputs):
            return change(sound(*inputs))

        changed.__name__, changed.__doc__, changed.__wrapped__ = name, sound.__doc__, sound
        steps[name] = replace(steps[name], compute=changed)

    return apply
