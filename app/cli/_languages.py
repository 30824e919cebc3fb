"""The command about languages, and the option that chooses one."""

import contextlib
from collections.abc import Iterator

import click

from tandem.app.cli import _options as options
from tandem.app.cli._output import print_json, print_table
from tandem.games._language import ENGLISH, speak

_MOST_WARNINGS = 10


@contextlib.contextmanager
def _speaking(code: str) -> Iterator[None]:
    from tandem.studies._common import find_language

    speak(find_language(code))
    try:
        yield
    finally:
        speak(ENGLISH)


def _choose(context: click.Context, _option: click.Parameter, code: str | None) -> None:
    if code is not None:
        context.find_root().with_resource(_speaking(code))


language_option = click.option(
    "--language",
    metavar="CODE",
    callback=_choose,
    expose_value=False,
    help="Of rules and reasons, such as de. `tandem languages` lists them.  [default: en]",
)


@click.command()
@click.argument("code", required=False)
@click.option("--write", is_flag=True, help="Write a file to edit, into your data folder.")
@options.json_option
def languages(code: str | None, write: bool, as_json: bool) -> None:
    """List the languages, check one, or write a file in which to correct or add one.

    \b
    Example:
      tandem languages de
    """
    from tandem.studies._common import (
        find_language,
        language_names,
        unknown_messages,
        untranslated,
        write_language,
    )

    if write:
        if code is None:
            raise click.UsageError("name the language, as in `tandem languages pt-BR --write`")
        path = write_language(code)
        if as_json:
            print_json({"file": str(path)})
        else:
            click.echo(f"Wrote {path}. Edit it, and check it with `tandem languages {path.stem}`.")
        return
    chosen = [*map(find_language, language_names() if code is None else [code])]
    for one in chosen:
        for english in unknown_messages(one)[:_MOST_WARNINGS]:
            click.echo(f"warning: {one.code}: Tandem has no message {english[:60]!r}", err=True)
    rows = [
        {
            "code": one.code,
            "name": one.name,
            "model_translated": one.by_model,
            "untranslated": untranslated(one),
        }
        for one in chosen
    ]
    if as_json:
        print_json({"languages": rows})
        return
    cells = (
        (str(code), str(name), f"{missing:,}", "model-translated" if by_model else "")
        for code, name, by_model, missing in map(dict.values, rows)
    )
    print_table(("code", "name", "untranslated", ""), cells, numeric=(2,))
