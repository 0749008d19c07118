"""Mail, against a real server on loopback."""

import re
import ssl
import subprocess
import time
from contextlib import closing
from dataclasses import replace

import pytest
from aiosmtpd.smtp import AuthResult
from click.testing import CliRunner

from tablescribe.service.app.application import Tablescribe
from tablescribe.service.cli import main
from tablescribe.service.settings import MailServer as MailSettings
from tests.callers import ok, problem
from tests.members import sign_in
from tests.receivers import MailServer
from tests.service.people.playing import move, play_out, seated

SITE = "http://club.example"


@pytest.fixture
def smtp():
    with closing(MailServer()) as server:
        yield server


@pytest.fixture
def settings(settings, smtp):
    return replace(settings, public_url=SITE, mail=MailSettings("127.0.0.1", smtp.port, "club@example.org"))


@pytest.fixture
def after(app, smtp, monkeypatch):
    """Lets some minutes pass, and gives the mails that were then sent."""
    real, skipped = time.time, [0]
    monkeypatch.setattr(time, "time", lambda: real() + skipped[0])

    def after(minutes, node=app):
        node.notices.catch_up()
        skipped[0] += 60 * minutes
        smtp.mails.clear()
        node.mailer.keep_up()
        return list(smtp.mails)

    return after


@pytest.fixture
def bea(bea, after):
    ok(bea.call("put", "/me/mail", json={"address": "Bea@example.org"}))
    code = after(0)[0]["Subject"].split()[-1]
    ok(bea.call("post", "/me/mail/code", json={"code": code.lower().replace("-", " ")}))
    ok(bea.call("patch", "/me", json={"wants_mail": True}))
    return bea


def test_an_address_is_not_used_until_its_code_is_typed_back(api, ada, after):
    ok(ada.call("patch", "/me", json={"wants_mail": True}))
    for _ in range(2):
        ok(ada.call("put", "/me/mail", json={"address": "ada@example.org"}))
    (mail,) = after(0)
    assert problem(ada.call("put", "/me/mail", json={"address": "eve@example.org"})) == (409, "mail.too-soon")
    ada.start("Ada", "")
    ok(api.call("post", "/recoveries", json={"address": "ada@example.org"}))
    assert after(10) == []

    ok(ada.call("put", "/me/mail", json={"address": "eve@example.org"}))
    code = mail["Subject"].split()[-1]
    assert problem(ada.call("post", "/me/mail/code", json={"code": code})) == (400, "mail.code")


@pytest.mark.parametrize("address", ["ada", "a@b.org, c@d.org", "Ada <a@b.org>", "a@b.org\r\nBcc: c@d.org"])
def test_an_address_is_one_address(ada, address):
    assert problem(ada.call("put", "/me/mail", json={"address": address})) == (400, "mail.address")


def test_a_quick_game_sends_nothing_and_slow_ones_one_mail_between_them(ada, bea, after):
    quick = seated(ada, bea)
    move(ada, quick)
    assert after(1) == []
    play_out(quick, ada, bea)
    ok(bea.call("post", f"/records/{quick.id}/sign-off"))
    assert after(60) == []

    first, second = seated(ada, bea), ada.start("Ada", "Bea", title="=?utf-8?q?=0ABcc:_e@x.org?= é")
    (mail,) = after(3)
    assert (mail["To"], mail["Bcc"]) == ("Bea@example.org", None)
    assert re.fullmatch("You are invited: .* é, with Ada, and 1 more", mail["Subject"])
    assert all(f"{SITE}/records/{one.id}/play" in mail.get_content() for one in (first, second))
    assert "token" not in mail.get_content()

    seated(ada, bea)
    assert after(20) == []
    assert len(after(11)) == 1
    assert after(600) == []


def test_mail_outlasts_a_server_that_is_down_and_a_restart(app, settings, smtp, ada, bea, after):
    smtp.close()
    answered, waiting = seated(ada, bea), seated(ada, bea)
    assert after(3) == after(60) == []
    (parcel,) = app.outbox.parcels()
    assert parcel.attempts == 2 and "Bea" not in repr(parcel)
    move(bea, answered)
    smtp.start()
    with closing(Tablescribe(settings)) as restarted:
        (mail,) = after(1, restarted)
    assert waiting.id in mail.get_content() and answered.id not in mail.get_content()
    assert app.outbox.parcels() == []


@pytest.mark.parametrize(("answer", "kept"), [("450 Later", 1), ("550 No Bea@example.org here", 0)])
def test_a_refused_mail_is_kept_unless_it_was_refused_for_good(
    app, smtp, ada, bea, after, caplog, answer, kept
):
    smtp.answer = answer
    seated(ada, bea)
    assert after(3) == after(0) == []
    assert len(app.outbox.parcels()) == kept
    assert len(caplog.records) == 1 and answer[:3] in caplog.text and "example.org" not in caplog.text


def test_a_lost_device_is_recovered_by_mail_and_asking_often_sends_one(api, bea, after):
    def ask(address):
        return ok(
            api.call("post", "/recoveries", headers={"Host": "evil.example"}, json={"address": address})
        )

    assert ask("bea@EXAMPLE.org") == ask("nobody@example.org")
    (mail,) = after(0)
    ask("bea@example.org")
    assert after(0) == []
    (url,) = re.findall(rf"{SITE}/join#token=\S+", mail.get_content())
    assert [one["way"] for one in sign_in(api, url).get("/me")["devices"]] == ["invitation", "mail"]


@pytest.mark.parametrize("path", ["/me/mail", "/me"])
def test_an_address_that_is_removed_is_gone_and_gets_no_more(app, ada, bea, after, path):
    seated(ada, bea)
    ok(bea.call("delete", path))
    assert after(60) == []
    assert "example.org" not in repr(app.database.query("SELECT * FROM tablescribe_people"))


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    path = tmp_path_factory.mktemp("tls") / "localhost.pem"
    request = "req -x509 -newkey ed25519 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(["openssl", *request.split(), "-keyout", path, "-out", path], check=True)
    return path


def try_mail(tmp_path, url, **environment):
    environment |= {"TABLESCRIBE_SMTP_URL": url, "TABLESCRIBE_DATABASE_URL": f"sqlite:///{tmp_path}/db"}
    environment = {"TABLESCRIBE_MAIL_FROM": "Zoë's club <club@example.org>"} | environment
    return CliRunner().invoke(main, ["test-mail", "ada@example.org"], env=environment)


@pytest.mark.filterwarnings("ignore::UserWarning", "ignore::DeprecationWarning")
@pytest.mark.parametrize(("scheme", "option"), [("smtps", "ssl_context"), ("smtp+starttls", "tls_context")])
def test_a_password_goes_only_to_a_server_with_a_trusted_certificate(tmp_path, certificate, scheme, option):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate)

    def check(server, session, envelope, mechanism, given):
        return AuthResult(success=given == (b"club", b"p@ss"), handled=False)

    with closing(MailServer(authenticator=check, auth_require_tls=False, **{option: context})) as smtp:
        url, trusting = f"{scheme}://club:p%40ss@127.0.0.1:{smtp.port}", {"SSL_CERT_FILE": str(certificate)}
        assert "certificate" in try_mail(tmp_path, url).output
        assert "user or password" in try_mail(tmp_path, url.replace("%40", "a"), **trusting).output
        assert try_mail(tmp_path, url, **trusting).exit_code == 0
        assert [mail["From"] for mail in smtp.mails] == ["Zoë's club <club@example.org>"]


@pytest.mark.parametrize("url", ["mail.example", "smtp://club:hunter2@mail.example", "smtp://a:hunter2@b:c"])
def test_a_bad_setting_is_refused_without_its_password(tmp_path, url):
    result = try_mail(tmp_path, url)
    assert (
        result.exit_code == 2 and "TABLESCRIBE_SMTP_URL" in result.output and "hunter2" not in result.output
    )
