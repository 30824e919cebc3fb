"""The reasons that have several wordings. Each is a whole clause, so that it can be translated.

`goes_on` says that the mover's turn has more moves, which are `{own}`.
"""

from tandem.games._language import tr


def loses(inevitably: bool, goes_on: bool) -> str:
    return (
        (tr("It loses."), tr("It loses, however the turn ends.")),
        (tr("Like every move, it loses."), tr("Like every move, it loses, however the turn ends.")),
    )[inevitably][goes_on]


def allows_win(inevitably: bool, goes_on: bool) -> str:
    if not goes_on:
        always = tr("Like every move, it lets {rival} win with {move}.")
        return always if inevitably else tr("It lets {rival} win with {move}.")
    if inevitably:
        return tr(
            "Like every move, it lets {rival} win, however the turn ends: after {own}, with {move}."
        )
    return tr("It lets {rival} win, however the turn ends: after {own}, with {move}.")


def allows_trap(double: bool, goes_on: bool) -> str:
    if not goes_on:
        threat = tr("It lets {rival} make a double threat with {move}.")
        return threat if double else tr("It lets {rival} force a win with {move}.")
    if double:
        return tr(
            "It lets {rival} make a double threat, however the turn ends: after {own}, with {move}."
        )
    return tr("It lets {rival} force a win, however the turn ends: after {own}, with {move}.")


def forces_win(goes_on: bool) -> str:
    with_more = tr("With {own}, it forces a win by the next turn.")
    return with_more if goes_on else tr("It forces a win by the next turn.")


def sets_trap(double: bool, goes_on: bool, names_wins: bool) -> str:
    then = (
        tr("whatever the reply, {me} can then win with {wins}.")
        if names_wins
        else tr("whatever the reply, {me} can then win.")
    )
    first = (
        (tr("It forces a win:"), tr("With {own}, it forces a win:")),
        (tr("It makes a double threat:"), tr("With {own}, it makes a double threat:")),
    )[double][goes_on]
    return f"{first} {then}"
