import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from math import ceil
from pathlib import Path
from typing import Any

import click

from controller.cli.options import data_dir_option, echo_table, friendly_errors
from controller.engine.events import Pulsed, Shown
from controller.games.known import listed_faces, reference, words_of
from controller.journal.export import EXPORTS
from controller.journal.hand import Hand
from controller.journal.history import MAX_ID, History, Match, Page, page_of
from controller.journal.season import season as season_of
from controller.journal.store import Journal
from controller.journal.tally import KINDS
from controller.language import signed
from controller.numerals import NUMERALS
from controller.words.events import word_event
from controller.words.history import word_house_rules, word_outcome, word_time
from controller.words.messages import word

BAR = 20  # characters in the leader's bar
NOTHING_ENDED = "No hand has been played to its end yet."
NUMBER = click.IntRange(1, MAX_ID)
page_option = click.option("--page", type=NUMBER, default=1, metavar="N", help="Which page.")
match_option = click.option("--match", "match_id", type=NUMBER, metavar="ID", help="One match.")


@click.group(invoke_without_command=True)
@page_option
@data_dir_option
@click.pass_context
def command(context: click.Context, page: int, data_dir: Path) -> None:
    """Past evenings and matches, replays, statistics and exports. The table may be running."""
    if context.invoked_subcommand is None:
        context.invoke(matches, page=page, data_dir=data_dir)
    # So that --data-dir may stand before the subcommand or after it.
    context.default_map = {name: {"data_dir": data_dir} for name in command.commands}


@command.command()
@page_option
@data_dir_option
def matches(page: int, data_dir: Path) -> None:
    """List the matches, newest first."""
    with _reading(data_dir) as history:
        found = _within(history.matches(page))
        _list_matches(found)
        _footer(found, "`sabacc history match ID` lists a match's hands. See also `season`.")


@command.command()
@page_option
@data_dir_option
def evenings(page: int, data_dir: Path) -> None:
    """List the evenings, newest first."""
    with _reading(data_dir) as history:
        found = _within(page_of(history.evenings()[::-1], page))
        rows = []
        for each in found.rows:
            podium = ", ".join(f"{place}. {tally.name}" for place, tally in each.podium)
            rows.append((each.number, word_time(each.at), len(each.matches), each.hands, podium))
        echo_table(("EVENING", "BEGAN", "MATCHES", "HANDS", "PODIUM"), rows)
        _footer(found, "`sabacc history evening ID` lists an evening's matches.")


@command.command()
@click.argument("number", metavar="[ID]", type=NUMBER, required=False)
@page_option
@data_dir_option
def evening(number: int | None, page: int, data_dir: Path) -> None:
    """An evening's matches and its podium, by default the latest."""
    with _reading(data_dir) as history:
        every = history.evenings()
        if (number := number or len(every)) > len(every):
            raise click.ClickException(f"There is no evening {number}. The latest is {len(every)}.")
        found = every[number - 1]
        played = _within(history.matches_of(found, page))
        click.echo(f"Evening {number}, begun {word_time(found.at)}\n")
        _list_matches(played)
        _footer(played, "`sabacc history match ID` lists a match's hands.")
        if rows := [
            (place, t.name, f"{t.matches_won}/{t.matches}", t.points, t.credits)
            for place, t in found.placings
        ]:
            click.echo()
            echo_table(("PLACE", "PLAYER", "MATCHES", "POINTS", "CREDITS"), rows)


@command.command()
@data_dir_option
def season(data_dir: Path) -> None:
    """Each player's places over all the evenings."""
    with _reading(data_dir) as history:
        if not (members := season_of(history.evenings())):
            click.echo(NOTHING_ENDED)
            return
        rows = [
            (
                *(m.name, m.evenings, *m.medals, m.matches_won, m.credits, m.points),
                "#" * ceil(BAR * m.points / members[0].points),
            )
            for m in members
        ]
        heads = ("PLAYER", "EVENINGS", "1ST", "2ND", "3RD", "WINS", "CREDITS", "SEASON", "")
        echo_table(heads, rows)
        click.echo("\nAn evening's podium earns 3, 2 and 1 season points. Wins are of matches.")


@command.command()
@click.argument("match_id", metavar="[ID]", type=NUMBER, required=False)
@page_option
@data_dir_option
def match(match_id: int | None, page: int, data_dir: Path) -> None:
    """List the hands of a match, by default the latest."""
    with _reading(data_dir) as history:
        found = _match(history, match_id or history.size()[0])
        hands = _within(history.hands(found, page))
        click.echo(f"Match {found.id}, begun {word_time(found.at)}: {_scores(found)}\n")
        if page == 1 and (lobby := history.lobby(found.id)):
            click.echo("Before the first deal:")
            for step in lobby:
                click.echo(f"  {word_event(step.event)}{' [undone]' if step.undone else ''}")
            click.echo()
        rows = [(hand.id, hand.deal.hand, word_outcome(hand)) for hand in hands.rows]
        echo_table(("ID", "HAND", "RESULT"), rows)
        _footer(hands, "`sabacc history hand ID` replays a hand.")


@command.command()
@click.argument("hand_id", metavar="[ID]", type=NUMBER, required=False)
@data_dir_option
def hand(hand_id: int | None, data_dir: Path) -> None:
    """Replay a hand step by step, by default the latest."""
    with _reading(data_dir) as history:
        replay = history.replay(hand_id or history.latest_hand())
        if replay is None:
            raise click.ClickException(
                f"There is no hand {hand_id}. The latest is {history.latest_hand()}."
            )
        click.echo(f"Match {replay.match}, hand {replay.hand.deal.hand} (id {replay.hand.id})")
        click.echo("\n".join(_story(replay.hand)))


@command.command()
@match_option
@data_dir_option
def stats(match_id: int | None, data_dir: Path) -> None:
    """Each player's record. Only shown cards count, and no void hand."""
    with _reading(data_dir) as history:
        rows = [
            (
                *(t.name, f"{t.matches_won}/{t.matches}", f"{t.won}/{t.hands}", t.tied, t.folded),
                *(t.points, t.credits, *t.kinds.values()),
            )
            for t in history.statistics(match_id and _match(history, match_id).id)
        ]
        if not rows:
            click.echo(NOTHING_ENDED)
            return
        heads = "PLAYER MATCHES HANDS TIES FOLDS POINTS CREDITS"
        echo_table([*heads.split(), *(kind.upper() for kind in KINDS)], rows)
        click.echo("\nMatches and hands are given as won/played.")


@command.command()
@click.option(
    "--format",
    "kind",
    type=click.Choice(["csv", "json"], case_sensitive=False),
    help="[default: json for an --output that ends in .json, otherwise csv]",
)
@click.option("--players", is_flag=True, help="The players' statistics instead of the hands.")
@match_option
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A new file to write. [default: standard output]",
)
@data_dir_option
def export(
    kind: str | None, players: bool, match_id: int | None, output: Path | None, data_dir: Path
) -> None:
    """Write the history as CSV or JSON."""
    as_json = kind == "json" if kind else bool(output and output.suffix.lower() == ".json")
    write = EXPORTS["history.json" if as_json else "players.csv" if players else "hands.csv"]
    with friendly_errors():
        history = History(data_dir)
        chunks = map(str.encode, write(history, match_id and _match(history, match_id).id))
        if output is None:
            sys.stdout.buffer.writelines(chunks)
            return
        with output.open("xb") as file:
            try:
                file.writelines(chunks)
                file.flush()
            except BaseException:
                with suppress(OSError):
                    file.close()  # Windows deletes no open file
                output.unlink()  # half an export would pass for a whole one
                raise


@command.command()
@data_dir_option
def repair(data_dir: Path) -> None:
    """Check the whole journal, and save what a damaged one holds. Stop the table first."""
    with friendly_errors():
        if not History(data_dir).path.exists():
            raise click.ClickException(f"There is no journal in {data_dir}.")
        with closing(Journal(data_dir, thorough=True)) as journal:
            click.echo(word(journal.recovery) if journal.recovery else "The journal is sound.")


@contextmanager
def _reading(data_dir: Path) -> Iterator[History]:
    with friendly_errors():
        history = History(data_dir)
        if not history.latest_hand():
            click.echo(f"Nothing has been played in {data_dir} yet. Deal a hand, and look again.")
            raise click.exceptions.Exit
        yield history


def _match(history: History, match_id: int) -> Match:
    if found := history.match(match_id):
        return found
    raise click.ClickException(f"There is no match {match_id}. `sabacc history` lists them.")


def _within(page: Page[Any]) -> Page[Any]:
    if page.number > page.pages:
        raise click.ClickException(f"There is no page {page.number}. The last is {page.pages}.")
    return page


def _list_matches(found: Page[Match]) -> None:
    rows = [
        (m.id, word_time(m.at), reference(m.opening.variant).name, m.hands, _scores(m))
        for m in found.rows
    ]
    echo_table(("MATCH", "BEGAN", "VARIANT", "HANDS", "SCORES"), rows)


def _scores(found: Match) -> str:
    figure = "{score}" if found.opening.rules.win_by == "score" else "{credits} ({net:+})"
    scores = ", ".join(
        f"{p.name} {figure.format_map(vars(p))}{' (won)' if p.won else ''}" for p in found.players
    )
    return scores if found.finished else f"{scores} (unfinished)"


def _story(hand: Hand) -> Iterator[str]:
    deal, variant = hand.deal, hand.deal.variant
    yield f"Dealt {word_time(hand.steps[0].at)}. {word_outcome(hand)}\n"
    words, about = words_of(variant), reference(variant)
    values = (f"{face.title} {signed(face.text)}" for face in listed_faces(variant))
    yield f"{about.name}: {', '.join(values)}."
    yield f"{about.special}: {about.recipe}. {about.turn}"
    yield ". ".join(word_house_rules(deal)) + ".\n"
    if hand.has_gaps:
        yield "Some steps of this hand were lost when the journal was damaged.\n"
    width = max(len(player.name) for player in deal.players)
    for step, pot in hand.with_pots():
        event = step.event
        note = " [undone]" if step.undone else "" if pot is None else f" [pot {pot}]"
        yield f"{step.number + 1:>4}  {word_event(event)}{note}"
        if isinstance(event, Shown):
            yield f"        {words.arithmetic(event.values, event.worth)}"
        if isinstance(event, Pulsed):
            for player in (player for player in deal.players if player.seat in event.locks):
                locked = " ".join(NUMERALS[n - 1] for n in sorted(event.locks[player.seat]))
                yield f"        {player.name:<{width}}  locked: {locked or 'none'}"


def _footer(page: Page[Any], advice: str) -> None:
    paging = f"Page {page.number} of {page.pages}; --page N shows another. "
    click.echo(f"\n{paging if page.pages > 1 else ''}{advice}")
