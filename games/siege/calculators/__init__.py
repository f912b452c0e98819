"""Five questions that need no game: two rolls, and the three ways in which a siege ends."""

from games.kinds.calculator import Calculator
from games.siege.calculators import endings, rolls

CALCULATORS = (
    Calculator(
        key="bombardment",
        title="Bombardment",
        summary="The chance that artillery or a ram damages a fortification.",
        question=rolls.Bombardment,
        answer=rolls.bombard,
        reply=rolls.BombardmentReply,
        template="games/siege/calculators/bombardment.html",
        example={"weapon": "ram", "target": "wall"},
    ),
    Calculator(
        key="assault",
        title="Assault",
        summary="Both factors, itemised, and the odds of an attack on a wall, breach or keep.",
        question=rolls.Assault,
        answer=rolls.assault,
        reply=rolls.AssaultReply,
        template="games/siege/calculators/assault.html",
        example={
            "attacker": {"type": "Bd"},
            "defender": {"type": "Wb"},
            "position": "wall",
            "approach": "ladder",
        },
    ),
    Calculator(
        key="abandonment",
        title="Abandonment",
        summary="Whether the attackers have lost more than a third, and must give up.",
        question=endings.Abandonment,
        answer=endings.abandon,
        reply=endings.AbandonmentReply,
        template="games/siege/calculators/abandonment.html",
        example={"troops": [{"type": "Bd", "count": 30, "lost": 10}]},
    ),
    Calculator(
        key="honours",
        title="Honours of war",
        summary="How many of a garrison that surrenders march out, and how many are prisoners.",
        question=endings.Honours,
        answer=endings.grant_honours,
        reply=endings.HonoursReply,
        template="games/siege/calculators/honours.html",
        example={"commands": [{"elements": 12, "die": 4}, {"elements": 3, "die": 6}]},
    ),
    Calculator(
        key="flight",
        title="Flight",
        summary="Who gets away through gaps in the lines when a city falls.",
        question=endings.Flight,
        answer=endings.flee,
        reply=endings.FlightReply,
        template="games/siege/calculators/flight.html",
        example={"gaps": 1, "troops": [{"type": "Wb", "count": 8, "cut_off": 2}]},
    ),
)
