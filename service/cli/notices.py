"""Commands for what the server sends outside: webhooks and mail."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from uuid import uuid4

import click

from tablescribe.domain.errors import Unavailable
from tablescribe.replays.notation.spelling import plain_text
from tablescribe.service.cli.terminal import application, json_option, say, show_table, write_json


@click.group()
def webhook() -> None:
    """Add, list, try and remove the addresses that are told of a game's end, a dispute or a round."""


@webhook.command()
@click.argument("url")
@click.option("--on", "kinds", multiple=True, metavar="KIND", help="Only this kind, such as game.ended.")
@json_option
def add(url: str, kinds: tuple[str, ...], as_json: bool) -> None:
    """Add a webhook, and print its id and the secret that its messages are signed with."""
    with application() as app:
        added = app.webhooks.add(url, kinds)
    if as_json:
        write_json({"id": added.id, "secret": added.secret})
    else:
        say(f"id      {added.id}\nsecret  {added.secret}")


@webhook.command("list")
@json_option
def list_(as_json: bool) -> None:
    """List the webhooks, without their secrets."""
    with application() as app:
        webhooks = app.outbox.webhooks()
    if as_json:
        write_json({"webhooks": [{"id": one.id, "url": one.url, "kinds": one.kinds} for one in webhooks]})
    else:
        show_table(
            ["id", "url", "kinds"], ((one.id, one.url, " ".join(one.kinds) or "all") for one in webhooks)
        )


@webhook.command()
@click.argument("webhook_id", metavar="ID")
def test(webhook_id: str) -> None:
    """Send a signed message of the type `test` now, and say how it went."""
    from tablescribe.service.app.notices.happenings import Message
    from tablescribe.service.app.notices.webhooks import post

    with application() as app, _trying():
        post(app.webhooks.find(webhook_id), uuid4().hex, Message("test", datetime.now(UTC), {}))
    say("The receiver took it.")


@webhook.command()
@click.argument("webhook_id", metavar="ID")
def remove(webhook_id: str) -> None:
    """Remove a webhook, with whatever waits to be sent to it."""
    with application() as app:
        app.outbox.remove_webhook(app.webhooks.find(webhook_id).id)
    say("Removed.")


@click.command("test-mail")
@click.argument("address")
def test_mail(address: str) -> None:
    """Send one mail through the configured server now, and say how it went."""
    from tablescribe.service.app.notices.smtp import send_mail
    from tablescribe.service.app.people.addresses import mail_address

    with application() as app, _trying():
        if not app.settings.mail:
            raise Unavailable("mail.off", "Set TABLESCRIBE_SMTP_URL and TABLESCRIBE_MAIL_FROM first.")
        text = f"Mail works. Its links will begin with {app.settings.site}\n"
        send_mail(app.settings.mail, mail_address(app, plain_text(address)), "A test", text, uuid4().hex)
    say("The mail server took it.")


@click.command()
@click.option("--retry", is_flag=True, help="Have a running server try again now whatever has failed.")
@json_option
def outbox(retry: bool, as_json: bool) -> None:
    """List the mails and webhook messages that wait to be sent, and why."""
    with application() as app:
        if retry:
            app.outbox.hurry()
        webhooks = {one.id for one in app.outbox.webhooks()}
        rows = [
            {
                "to": one.target if one.target in webhooks else "mail",
                "kind": one.kind,
                "since": datetime.fromtimestamp(one.made // 10**6, UTC).isoformat(),
                "attempts": one.attempts,
                "failure": one.failure,
            }
            for one in app.outbox.parcels()
        ]
    if as_json:
        write_json({"outbox": rows})
    else:
        show_table(["to", "kind", "since", "attempts", "failure"], (row.values() for row in rows))


@contextmanager
def _trying() -> Iterator[None]:
    from tablescribe.service.app.notices.delivery import Undelivered

    try:
        yield
    except Undelivered as failure:
        raise Unavailable("outbox.undelivered", f"It was not sent: {failure}.") from None
