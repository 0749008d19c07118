import json

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tablescribe.domain.errors import Malformed
from tablescribe.replays.archive.receipts import Receipt
from tests.archives import FORGER, bodies_of, forged, relinked, verified

# The sound archive's events: created, two mixes, two deals, a note, a look, and then play.
DEAL, PLAY = 3, 7


@pytest.fixture
def archive(sound_archive):
    return json.loads(sound_archive)


def fault_of(archive, **options):
    report = verified(archive, **options)
    assert not report.verified
    return report.fault


def receipt_at(archive, version):
    return Receipt("", version, archive["record"]["events"][version - 1]["link"])


def change_an_entry(events):
    events[PLAY]["body"] = events[PLAY]["body"].replace('"north"', '"east"', 1)


def change_a_salt(events):
    events[PLAY]["salt"] = events[0]["salt"]


def swap_two(events):
    events[PLAY], events[PLAY + 1] = events[PLAY + 1], events[PLAY]


def renumbered(archive):
    for version, event in enumerate(archive["record"]["events"], start=1):
        event["version"] = version
    return archive


@pytest.mark.parametrize("cover_up", [dict, renumbered, relinked])
@pytest.mark.parametrize(
    ("tamper", "kind", "entry"),
    [
        (change_an_entry, "changed", 4),
        (change_a_salt, "changed", 4),
        (lambda events: events.pop(PLAY), "dropped", 4),
        (lambda events: events.insert(PLAY, dict(events[DEAL])), "added", 1),
        (swap_two, "reordered", 4),
    ],
)
def test_verify_names_the_first_entry_that_was_tampered_with(archive, tamper, kind, entry, cover_up):
    tamper(archive["record"]["events"])
    fault = fault_of(cover_up(archive))
    assert (fault.kind, fault.version, fault.entry) == (kind, PLAY + 1, entry)
    assert fault.text.startswith(f"Entry {entry} (event {PLAY + 1}) was {kind}")


def test_cutting_off_the_seal_does_not_pass_for_an_open_record(archive):
    del archive["record"]["events"][-2:]
    assert fault_of(archive).kind == "dropped"


def test_a_well_linked_event_added_at_the_end_is_named(archive):
    longer = forged(archive, lambda events: events.append(events[PLAY]), signer=None)
    fault = fault_of(longer)
    assert (fault.kind, fault.version) == ("added", len(longer["record"]["events"]))


@st.composite
def tampering(draw, events):
    index = st.integers(0, len(events) - 1)
    how, here = draw(st.sampled_from(["spell", "number", "drop", "cut", "copy", "move"])), draw(index)
    if how == "spell":
        field = draw(st.sampled_from(["body", "body", "salt", "link"]))
        text = events[here][field]
        at, gone = draw(st.integers(0, len(text))), draw(st.integers(0, 2))
        events[here][field] = text[:at] + draw(st.text(max_size=2)) + text[at + gone :]
    elif how == "number":
        events[here]["version"] = draw(st.integers())
    elif how == "cut":
        del events[here:]
    else:
        event = dict(events[here]) if how == "copy" else events.pop(here)
        if how != "drop":
            events.insert(draw(index), event)


@settings(max_examples=400)
@given(data=st.data())
def test_any_change_to_an_archives_entries_fails_verify(sound_archive, data):
    archive, sound = json.loads(sound_archive), json.loads(sound_archive)
    events = archive["record"]["events"]
    for _ in range(data.draw(st.integers(1, 3))):
        if events:
            data.draw(tampering(events))
    assume(archive != sound)
    pairs = zip([*events, None], [*sound["record"]["events"], None], strict=False)
    first = next(version for version, (new, old) in enumerate(pairs, start=1) if new != old)
    assert fault_of(archive).version == first


@given(data=st.data())
def test_no_change_is_hidden_by_making_the_links_again(sound_archive, data):
    archive = json.loads(sound_archive)
    index = data.draw(st.integers(0, len(archive["record"]["events"]) - 1))
    assert verified(forged(archive, lambda events: None, signer=None)).verified
    fault = fault_of(forged(archive, lambda events: events[index].update(by="nobody"), signer=None))
    assert (fault.kind, fault.version) == ("changed", index + 1)


@pytest.mark.parametrize(("cover_up", "version"), [(dict, PLAY + 1), (relinked, 0)])
def test_taking_the_outline_out_hides_no_change(archive, cover_up, version):
    del archive["record"]["outline"]
    assert verified(archive).verified
    change_an_entry(archive["record"]["events"])
    fault = fault_of(cover_up(archive))
    assert (fault.kind, fault.version) == ("changed", version)


def test_a_false_outline_puts_the_blame_on_no_entry(archive):
    outline = archive["record"]["outline"]
    outline["marks"] = outline["marks"][::-1]
    fault = fault_of(archive)
    assert (fault.kind, fault.version) == ("signature", 0)


def test_a_forgers_own_key_is_caught_by_pinning_the_servers(archive):
    key = archive["record"]["signature"]["key"]
    forgery = forged(archive, lambda events: events[PLAY]["entry"].update(by="east.000000"))
    assert verified(forgery).keys == [FORGER.public_key]
    assert fault_of(forgery, keys=[key]).kind == "key"
    assert verified(archive, keys=[key]).verified


def test_receipts_bracket_a_rewrite_by_the_keys_own_holder(archive):
    rewritten = forged(archive, lambda events: events[PLAY]["entry"].update(by="east.000000"))
    receipts = [receipt_at(archive, version) for version in (PLAY + 3, DEAL + 1)]
    assert verified(archive, receipts=receipts).verified
    assert fault_of(rewritten, receipts=receipts).text.endswith("rewritten between events 5 and 10.")


def test_a_receipt_shows_a_record_cut_short_and_signed_again(archive):
    def cut(events):
        del events[PLAY:]

    assert (
        "the archive ends at event 7"
        in fault_of(forged(archive, cut), receipts=[receipt_at(archive, 9)]).text
    )


def test_a_seal_by_someone_without_the_key_is_not_genuine(archive):
    def spoil(events):
        events.append({"$type": "signed-off", "by": "north.000000", "seat": "north"})

    class Impostor:
        def sign(self, purpose, *statement):
            return FORGER.sign("archive" if purpose == "seal" else purpose, *statement)

    assert "seal that is not genuine" in fault_of(forged(archive, spoil, Impostor())).text


def another_card(events):
    entry = events[DEAL]["entry"]
    _, candidates, _, results = entry["draws"][0]
    results[0] = next(card for card in candidates if card not in results)
    entry["action"]["outcome"] = results


def draw_number(first):
    return lambda events: events[DEAL + 1]["entry"]["draws"][0].__setitem__(0, first)


@pytest.mark.parametrize(
    ("cheat", "said"),
    [
        (another_card, "Entry 1 (event 4) has a result for draw number 0 that the seed does not give"),
        (lambda events: events[DEAL]["entry"]["action"]["outcome"].reverse(), "is not what the server drew"),
        (lambda events: events[DEAL]["entry"].pop("draws"), "is not what the server drew"),
        (lambda events: events[DEAL]["entry"]["draws"][0][1].reverse(), "candidates that are not in order"),
        (draw_number(3), "skips from draw number 2 to 3"),
        (draw_number(0), "uses draw number 0 for a second, different draw"),
        (lambda events: events[-2].update(seed="00" * 32), "a seed that is not the one committed to"),
        (lambda events: events.insert(2, events[1]), "mixes in randomness twice"),
    ],
)
def test_a_server_that_cheats_at_dice_is_caught_though_it_signs(archive, cheat, said):
    fault = fault_of(forged(archive, cheat))
    assert (fault.kind, said in fault.text) == ("dice", True), fault


def test_one_draw_cannot_count_for_two_entries(archive):
    def repeat(events):
        first, second = events[DEAL]["entry"], events[DEAL + 1]["entry"]
        second["draws"], second["action"]["outcome"] = first["draws"], first["action"]["outcome"]
        del events[PLAY:]

    assert "counts draw number 0 a second time" in fault_of(forged(archive, repeat)).text


def test_a_text_can_be_withheld_openly_but_not_swapped_dropped_or_added(archive):
    texts, note = archive["record"]["texts"], bodies_of(archive)[DEAL + 2]["event"]["entry"]["action"]["text"]
    texts["{" + "0" * 64 + "}"] = texts[note]
    assert fault_of(archive).kind == "added"
    texts.popitem()
    texts[note]["text"] = "Ada cheats."
    assert fault_of(archive).text == "Entry 3 (event 6) cites a name or text that was changed."
    del texts[note]
    assert fault_of(archive).kind == "dropped"
    texts[note] = None
    assert "1 text left out of this archive, with no event to say why." in verified(archive).unproved


def test_a_key_that_the_format_does_not_have_is_refused(archive):
    archive["record"]["events"][PLAY]["remark"] = "trust me"
    with pytest.raises(Malformed, match="unknown field `remark`"):
        verified(archive)
