"""Making sure that the slip which a problem is set to catch gets named."""

from dataclasses import replace
from typing import Any, TypeVar

from studytool.content.parts import Part
from studytool.content.problem import require

Trapped = TypeVar("Trapped", bound=Part[Any])


def naming(part: Trapped, *ids: str) -> Trapped:
    """The part with these slips among its named mistakes, or else a redraw.

    A lesser slip gives way where one only looks like the other rounded, as 1 does for 0.5.
    """
    traps = [mistake for mistake in part.mistakes if mistake.id in ids]

    def hides_a_trap(value: Any) -> bool:
        return any(
            not part.accepts(value, trap.value)
            and (part.confusable(value, trap.value) or part.confusable(trap.value, value))
            for trap in traps
        )

    kept = [slip for slip in part.mistakes if slip in traps or not hides_a_trap(slip.value)]
    part = replace(part, mistakes=kept)
    require(all(trap in part.named_mistakes for trap in traps))
    return part
