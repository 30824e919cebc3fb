"""Choosing a game and how to play it, or a match to resume."""

from collections.abc import Sequence
from typing import Literal

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QVBoxLayout,
    QWidget,
)

from tandem.app.qt._boards import game_icon
from tandem.app.qt._boards.keys import keys_button
from tandem.app.qt._boards.rules import RulesView
from tandem.app.qt._common.form_dialog import choose_sheet
from tandem.app.qt._common.theme import is_dark, switch_theme
from tandem.app.qt._common.widgets import (
    Banner,
    Segments,
    button,
    card,
    column,
    confirm,
    label,
    letter_width,
    on_enter,
    row,
)
from tandem.app.qt._main.language_choice import LanguageChoice
from tandem.app.qt._main.opponent_choice import OpponentChoice
from tandem.app.qt._main.sheets import SheetBar, trained_weights
from tandem.engine._alphabeta import MAX_DEPTH
from tandem.engine._players import ALL_LEVELS, levels_of
from tandem.games._core import SIDES, Game, Side, playable
from tandem.games._language import spoken_language, tr
from tandem.studies._match import (
    ADVISER_SECONDS,
    DEFAULT_OPPONENT,
    Evolved,
    MatchSetup,
    default_adviser,
    free_play,
)
from tandem.studies._play import PastMatch, StoredMatch, exercises, suggest_level
from tandem.studies._readiness import shipped_games

PlayMode = Literal["assisted", "unassisted", "people", "engines"]

_ICON, _EMBLEM = 38, 72


def _mode_of(setup: MatchSetup) -> PlayMode:
    if setup.stand_in or not setup.opponent:
        return "engines" if setup.stand_in else "people"
    return "assisted" if setup.adviser else "unassisted"


class StartScreen(QWidget):
    begin_requested = Signal(object)  # a MatchSetup
    resume_requested = Signal(object)  # a StoredMatch
    studies_requested = Signal()
    batches_requested = Signal()
    history_requested = Signal(object)  # the game in view
    paste_requested = Signal(object)  # that game, here and in the next four
    analysis_requested = Signal(object)
    practice_requested = Signal(object)
    game_lesson_requested = Signal(object)
    adviser_lesson_requested = Signal(object)
    discard_requested = Signal(str)  # a match's id
    game_shown = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._stored: Sequence[StoredMatch] = ()
        self._past: Sequence[PastMatch] = ()
        self.trouble = Banner("alarm")
        self.sheets, self._loaded = SheetBar(self._chosen), set[Game]()
        self.sheets.listed.connect(self._list_game)
        self.sheets.loaded.connect(self._show_sheet)
        self.sheets.given_up.connect(self._leave_sheet)
        right = QVBoxLayout()
        right.addWidget(self._game_card(), 1)
        right.addWidget(self._resume_card())
        columns = QHBoxLayout()
        columns.setSpacing(14)
        columns.addWidget(self._games_card())
        columns.addLayout(right, 1)

        motto = tr("Play against one engine while you steer another.")
        if spoken_language().by_model:
            motto = tr("This text is model-translated, and may have mistakes.")
        subtitle = label(motto, "hint", wrap=True)
        self.language = LanguageChoice()
        self.studies = button(
            tr("Studies"),
            self.studies_requested.emit,
            tip=tr("Design and run experiments with participants"),
        )
        self.history = button(
            tr("Your matches"),
            lambda: self.history_requested.emit(self._chosen()),
            keys="Ctrl+H",
            tip=tr("Review a match, practise, and see your progress"),
        )
        self.paste = button(
            tr("Paste a game"),
            lambda: self.paste_requested.emit(self._chosen()),
            keys="Ctrl+V",
            tip=tr("Review a game from its moves or from a file, or analyse a board"),
        )
        tip = tr("The stored results of batch commands")
        self.batches = button(tr("Batch runs"), self.batches_requested.emit, tip=tip)
        self.theme = button("", self._switch_theme, keys="Ctrl+T")
        self._name_theme()
        settings = row(self.theme, self.language, keys_button(self))
        tools = row(self.history, self.paste, settings, self.batches, self.studies)
        subtitle.setMinimumWidth(1)
        heading = row(label("Tandem", "brand"), subtitle, tools, spacing=18)
        heading.setStretch(1, 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(28, 16, 28, 24)
        layout.setSpacing(14)
        layout.addLayout(heading)
        layout.addWidget(self.trouble)
        layout.addLayout(columns, 1)

        self.setFocusProxy(self.games)
        self.games.currentRowChanged.connect(self._show_game)
        self.games.setCurrentRow(0)

    def _switch_theme(self) -> None:
        switch_theme()
        self._name_theme()

    def _name_theme(self) -> None:
        self.theme.setText(tr("Light theme") if is_dark() else tr("Dark theme"))

    def _games_card(self) -> QFrame:
        self.games = QListWidget()
        self.games.setAccessibleName(tr("Game"))
        self.games.setIconSize(QSize(_ICON, _ICON))
        self.games.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._games: list[Game] = []
        for game in shipped_games():
            self._list_game(game)
        tip = tr("Play a game of your own, written in the Game Description Language")
        self.sheet = button(
            tr("Open a rule sheet…"),
            lambda: choose_sheet(self, self.sheets.load),
            keys="Ctrl+O",
            tip=tip,
        )
        on_enter(self.games, self.begin)
        frame, layout = card()
        layout.setContentsMargins(10, 10, 10, 10)
        layout.addWidget(self.games)
        layout.addWidget(self.sheet)
        frame.setFixedWidth(letter_width(self) * 44)
        return frame

    def _list_game(self, game: Game) -> None:
        if game in self._games:
            return
        about = game.about
        self._games.append(game)
        item = QListWidgetItem(QIcon(game_icon(about.style, _ICON)), about.local_title, self.games)
        item.setSizeHint(QSize(0, _ICON + 14))

    def _show_sheet(self, game: Game) -> None:
        """It takes the place of an earlier text of the same file."""
        self._loaded.add(game)
        origins = [one.sheet and one.sheet.origin for one in self._games]
        if game.sheet and game.sheet.origin in origins:
            place = origins.index(game.sheet.origin)
            self._games[place] = game
            self.games.item(place).setText(game.about.local_title)
        self._list_game(game)
        self.games.setCurrentRow(self._games.index(game))
        self._show_game()

    def _leave_sheet(self) -> None:
        if self._chosen().sheet and self._chosen() not in self._loaded:
            self.games.setCurrentRow(0)

    def _game_card(self) -> QFrame:
        self._title, self._summary = label(role="title"), label(role="hint", wrap=True)
        self._emblem, self._rules = label(), RulesView()
        self.learn = button(
            tr("Learn the game"), lambda: self.game_lesson_requested.emit(self._chosen())
        )
        self.learn_adviser = button(
            tr("Learn the adviser"), lambda: self.adviser_lesson_requested.emit(self._chosen())
        )
        self.practise = button(
            tr("Practise"),
            lambda: self.practice_requested.emit(self._chosen()),
            keys="Ctrl+M",
            tip=tr("Your past mistakes, and fresh puzzles"),
        )
        self.analyse = button(
            tr("Analysis board"), lambda: self.analysis_requested.emit(self._chosen())
        )
        self.side = Segments[Side](tr("You play"), dict.fromkeys(SIDES, ""), "first")
        levels = {f"level{n}": str(n) for n in ALL_LEVELS} | {"paper": tr("Paper")}
        self.opponent = OpponentChoice(tr("Opponent's level"), levels)
        self.opponent.changed.connect(self._show_mode)
        depths = {depth: str(depth) for depth in range(1, MAX_DEPTH + 1)}
        self.depth_choice = Segments(tr("Moves that it looks ahead"), depths, 1)
        self.opponent.buttons["level1"].setToolTip(tr("For a first game"))
        self.opponent.buttons["paper"].setToolTip(tr("The engine of the published study"))
        modes: dict[PlayMode, str] = {
            "assisted": tr("Assisted"),
            "unassisted": tr("Unassisted"),
            "people": tr("Two people"),
            "engines": tr("Two engines"),
        }
        self.mode = Segments[PlayMode](tr("Mode"), modes, "assisted")
        self.stand_in = Segments(tr("Level that plays for you"), levels, DEFAULT_OPPONENT)
        self.suggestion = label(role="hint", wrap=True)
        clocks = {seconds: tr("{0} s").format(seconds) for seconds in ADVISER_SECONDS}
        self.clock = Segments(tr("Adviser's time per move"), clocks, ADVISER_SECONDS[0])
        self.mode.group.buttonClicked.connect(self._show_mode)
        self.start = button(tr("Start match"), self.begin, role="primary")
        self.start.setMinimumSize(170, 40)

        form = QGridLayout()
        form.setHorizontalSpacing(16)
        form.setVerticalSpacing(8)
        choices: list[QWidget] = [
            self.mode,
            self.side,
            self.opponent,
            self.depth_choice,
            self.clock,
            self.stand_in,
        ]
        self._names = {choice: label(choice.accessibleName(), "hint") for choice in choices}
        for line, choice in enumerate(choices):
            form.addWidget(self._names[choice], line, 0)
            form.addWidget(choice, line, 1)
        form.setColumnMinimumWidth(0, max(name.sizeHint().width() for name in self._names.values()))
        form.addWidget(self.start, 0, 2, 7, 1, Qt.AlignmentFlag.AlignBottom)
        form.addWidget(self.suggestion, 6, 0, 1, 2)
        form.setColumnStretch(1, 1)
        frame, layout = card()
        titles = QVBoxLayout()
        titles.setSpacing(2)
        titles.addStretch()
        titles.addWidget(self._title)
        titles.addWidget(self._summary)
        titles.addStretch()
        learning = column(
            None,
            row(self.learn, self.sheets.train, self.learn_adviser),
            row(self.practise, self.analyse),
            None,
        )
        heading = row(self._emblem, titles, learning, spacing=20)
        heading.setStretch(1, 1)
        layout.addLayout(heading)
        layout.addWidget(self.sheets)
        layout.addWidget(self._rules, 1)
        layout.addLayout(form)
        return frame

    def _resume_card(self) -> QFrame:
        self.unfinished = QListWidget()
        self.unfinished.setAccessibleName(tr("Unfinished matches"))
        self.unfinished.doubleClicked.connect(self._resume)
        on_enter(self.unfinished, self._resume)
        self.resume = button(tr("Resume"), self._resume)
        self.discard = button(tr("Discard"), self._ask_to_discard)
        self._resume_frame, layout = card()
        layout.setContentsMargins(22, 10, 22, 12)
        layout.setSpacing(4)
        layout.addLayout(
            row(label(tr("Unfinished matches"), "heading"), None, self.discard, self.resume)
        )
        layout.addWidget(self.unfinished)
        self._resume_frame.hide()
        return self._resume_frame

    def show_unfinished(self, matches: Sequence[StoredMatch]) -> None:
        known = playable(match.setup.game for match in matches)
        self._stored = [match for match in matches if match.setup.game in known]
        self.unfinished.clear()
        for match in self._stored:
            about, setup = match.setup.game.about, match.setup
            parts = (
                about.local_title,
                self.mode.buttons[_mode_of(setup)].text(),
                tr("at move {0}").format(len(match.moves) + 1),
                f"{match.last_played.astimezone():%Y-%m-%d %H:%M}",
            )
            icon = QIcon(game_icon(about.style, _ICON))
            QListWidgetItem(icon, "  ·  ".join(parts), self.unfinished).setSizeHint(QSize(0, 28))
        self.unfinished.setCurrentRow(0)
        self.unfinished.setFixedHeight(28 * min(len(self._stored), 3) + 2)
        self._resume_frame.setVisible(bool(self._stored))

    def _chosen(self) -> Game:
        return self._games[self.games.currentRow()]

    def likeliest_games(self) -> list[Game]:
        """The one in view, then those that were played before, then the rest."""
        played = [one.setup.game for one in self._stored] + [one.game for one in self._past]
        return [self._chosen(), *(game for game in played if game in self._games), *self._games]

    def _show_game(self) -> None:
        about = (game := self._chosen()).about
        self._emblem.setPixmap(game_icon(about.style, _EMBLEM))
        self._title.setText(about.local_title)
        self._summary.setText(about.local_summary)
        self._rules.show_rules(about)
        self.learn.setEnabled(bool(exercises(game)))
        self.learn.setVisible(not game.sheet)
        self.sheets.train.setVisible(bool(game.sheet))
        self.sheets.train.setEnabled(game in self._loaded and self.sheets.job.isHidden())
        waits = bool(game.sheet) and game not in self._loaded
        for starter in (self.start, self.learn_adviser, self.practise, self.analyse, self.paste):
            starter.setEnabled(not waits)
        if waits:
            self.sheets.load(game)
        else:
            self.sheets.stop_loading()
        self.side.buttons["first"].setText(tr("First, {0}").format(about.local_sides[0]))
        self.side.buttons["second"].setText(tr("Second, {0}").format(about.local_sides[1]))
        self.opponent.show_game(about)
        offered = levels_of(about)
        for choice in (self.opponent, self.stand_in):
            for level in ALL_LEVELS:
                option = choice.buttons[f"level{level}"]
                option.setVisible(level in offered)
                if option.isChecked() and level not in offered:
                    choice.buttons[f"level{offered[-1]}"].click()
        self._show_mode()
        self.game_shown.emit()

    def show_evolved(self, player: Evolved) -> None:
        self.depth_choice.buttons[player.evaluator.depth].setChecked(True)
        self.opponent.adopt(player)

    def show_past(self, matches: Sequence[PastMatch]) -> None:
        self._past = matches
        self._show_mode()

    def _show_mode(self) -> None:
        mode, evolved = self.mode.value, self.opponent.evolved
        suggestion = suggest_level(self._past, self._chosen(), mode == "assisted")
        self.opponent.suggest(f"level{suggestion.level if suggestion else 1}")
        for choice, shown in (
            (self.clock, mode != "engines"),
            (self.stand_in, mode == "engines"),
            (self.depth_choice, evolved is not None and mode != "people"),
        ):
            choice.setVisible(shown)
            self._names[choice].setVisible(shown)
        self.clock.setEnabled(mode == "assisted")
        for widget in (self.side, self.opponent):
            widget.setEnabled(mode != "people")
        self.suggestion.setText(self._suggest() if mode in ("assisted", "unassisted") else " ")

    def _suggest(self) -> str:
        if evolved := self.opponent.evolved:
            return tr("Your opponent is {0}.").format(evolved.name)
        suggestion = suggest_level(self._past, self._chosen(), self.mode.value == "assisted")
        if suggestion is None and self._chosen().sheet:
            return tr("New to this game? Start at level 1.")
        if suggestion is None:
            return tr("New to this game? Take its lesson, and start at level 1.")
        text = tr("Suggested: level {0}. You won {1} of your last {2} at level {3}.")
        return text.format(suggestion.level, suggestion.wins, suggestion.matches, suggestion.played)

    def setup_for(self, game: Game, side: Side) -> MatchSetup:
        """With the mode and the levels that are chosen."""
        mode, adviser = self.mode.value, default_adviser(self.clock.value)
        if weights := trained_weights(game):
            adviser += f",weights={weights}"
        return free_play(
            game,
            "first" if mode == "people" else side,
            None if mode == "people" else self.opponent.opponent(game, self.depth_choice.value),
            adviser if mode == "assisted" else None,
            stand_in=self.stand_in.value if mode == "engines" else None,
        )

    def begin(self) -> None:
        if self.start.isEnabled():
            self.begin_requested.emit(self.setup_for(self._chosen(), self.side.value))

    def _resume(self) -> None:
        if self.unfinished.currentRow() >= 0:
            self.resume_requested.emit(self._stored[self.unfinished.currentRow()])

    def _ask_to_discard(self) -> None:
        if self.unfinished.currentRow() >= 0:
            match = self._stored[self.unfinished.currentRow()]
            question = tr("Discard this match? You can still review it, but not resume it.")
            confirm(self, question, tr("Discard"), lambda: self.discard_requested.emit(match.id))
