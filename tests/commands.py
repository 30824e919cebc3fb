"""Every command, and the example in its help."""

import re

import click

from tandem.app.cli._commands import tandem


def leaves(group, prefix=""):
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from leaves(command, f"{name} ")
        else:
            yield prefix + name, command


COMMANDS = dict(leaves(tandem))


def example_of(name):
    (example,) = re.findall(rf"Example:\s+tandem ({name} .*)", COMMANDS[name].help)
    return example
