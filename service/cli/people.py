"""Commands by which an organiser looks after the members."""

from typing import TYPE_CHECKING

import click

from tablescribe.domain.wording import counted
from tablescribe.replays.notation.spelling import plain_text
from tablescribe.service.cli.terminal import application, json_option, say, show_table, write_json

if TYPE_CHECKING:
    from tablescribe.service.app.application import Tablescribe
    from tablescribe.service.app.claims import Person


@click.group()
def person() -> None:
    """Invite, list, rename and remove members, and let one back in."""


@person.command()
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
def invite(names: tuple[str, ...]) -> None:
    """Claim each name, and print the link that signs its person in."""
    from tablescribe.service.app.people import members

    with application() as app:
        for name in map(plain_text, names):
            _, link = members.invite(app, name)
            say(f"{link.url(app.settings.site)}  {name}")


@person.command("list")
@json_option
def list_(as_json: bool) -> None:
    """List the members."""
    from tablescribe.service.app.people import members

    with application() as app:
        people = members.everyone(app, for_organiser=True)
    if as_json:
        write_json({"people": people})
    else:
        rows = ((one.name, one.devices, "yes" if one.has_mail else "no") for one in people)
        show_table(["name", "devices", "mail"], rows)


@person.command()
@click.argument("name")
@click.option("--sign-out", is_flag=True, help="Sign all their devices out first, as when one is lost.")
def link(name: str, sign_out: bool) -> None:
    """Print a new link that signs a member in on one device."""
    from tablescribe.service.app.people import devices

    with application() as app:
        member = _called(app, name)
        if sign_out:
            devices.sign_out(app, member)
        say(devices.one_time_link(app, member, "organiser").url(app.settings.site))


@person.command()
@click.argument("name")
@click.argument("new_name")
def rename(name: str, new_name: str) -> None:
    """Change a member's name. Their records keep the old one: see `merge`."""
    from tablescribe.service.app.people import members

    with application() as app:
        member, new_name = _called(app, name), plain_text(new_name)
        members.rename(app, member, new_name)
    say(f"{member.name} is now {new_name}.")


@person.command()
@click.argument("name")
@click.option("--keep-name", is_flag=True, help="Leave the name in their records.")
@click.confirmation_option(prompt="Unless you keep the name, it goes from every record, for good. Go on?")
def remove(name: str, keep_name: bool) -> None:
    """Remove a member, and erase their name from every record. The records stay whole."""
    from tablescribe.service.app.people import removal

    with application() as app:
        erased = removal.remove(app, _called(app, name), not keep_name, by_organiser=True)
    say(f"Removed. The name was erased from {counted(erased, 'record')}.")


def _called(app: "Tablescribe", name: str) -> "Person":
    from tablescribe.service.app.people import members

    return members.with_name(app, plain_text(name))
