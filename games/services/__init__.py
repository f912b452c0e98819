"""Every change to a game. Each function locks the game, and brings the instance given up to date.

Those that take `by` check that person's role. The rest are for whatever the game belongs to.
"""

from games.access import Person
from games.history.positions import verify
from games.services.archive import dump_game, restore_game
from games.services.lifecycle import (
    agree_date,
    change_setup,
    close,
    create_game,
    delete_game,
    discard_game,
    make_void,
    publish,
    seal,
    set_date,
    set_out_again,
    unseal,
)
from games.services.notes import add_note, remove_note
from games.services.playing import (
    Play,
    act,
    ask_for_computer,
    enter,
    overrule,
    play_ahead,
    play_from_the_start,
    play_out,
    undo,
)
from games.services.seating import (
    choose_computer,
    claim_seat,
    invite_guest,
    revoke_guest,
    seat_computer,
    set_access,
    take_side,
)
from games.services.settling import (
    accept_report,
    confirm,
    decide,
    dispute,
    repick,
    report,
    result_of,
    rule,
    withdraw,
)

__all__ = [
    "Person",
    "Play",
    "accept_report",
    "act",
    "add_note",
    "agree_date",
    "ask_for_computer",
    "change_setup",
    "choose_computer",
    "claim_seat",
    "close",
    "confirm",
    "create_game",
    "decide",
    "delete_game",
    "discard_game",
    "dispute",
    "dump_game",
    "enter",
    "invite_guest",
    "make_void",
    "overrule",
    "play_ahead",
    "play_from_the_start",
    "play_out",
    "publish",
    "remove_note",
    "repick",
    "report",
    "restore_game",
    "result_of",
    "revoke_guest",
    "rule",
    "seal",
    "seat_computer",
    "set_access",
    "set_date",
    "set_out_again",
    "take_side",
    "undo",
    "unseal",
    "verify",
    "withdraw",
]
