"""For the opponent: how a position stands once its battles have gone as they should."""

from math import sqrt

from .atlas import LEADERS, Atlas, Fate, Host
from .components import EDWARD, ENEMY, ENGLAND, EVENTS, KING, SCOTLAND, SIDES, WALLACE
from .kings import is_throne_empty
from .realm import Realm
from .retreat import bound_for
from .sequence import UseCard, is_last_turn, is_winter

AT_PEACE = Fate(1.0, 0.0, 0.0)
LEVY = 14
"""In steps, with a block in England at half its worth. There is none when Edward winters."""
LONGEST_VIEW = 9
"""In years."""


class Outlook:
    def __init__(self, table: Realm, atlas: Atlas) -> None:
        self.table, self.atlas = table, atlas
        self.nobles = {side: table.nobles[side] for side in SIDES}
        self.lords = atlas.lords(*self.nobles.values())
        self.is_winter = is_winter(table)
        is_late = self.is_winter or is_last_turn(table)
        self.lateness = 1.0 if is_late else table.turn / table.box.numbers.hand
        self.years_left = min(LONGEST_VIEW, table.last_year - table.year + 1 - self.lateness)
        self.hosts: dict[str, dict[str, Host]] = {side: {} for side in SIDES}
        self.fates: dict[str, dict[str, Fate]] = {}
        self._muster()
        # How much a threat to each side matters: most if the enemy has yet to move in this turn.
        self.menace = dict.fromkeys(SIDES, 0.0 if is_late else 0.6)
        first, is_due = table.first_player, any(pending.step == UseCard.tag for pending in table.stack)
        if is_due and table.card[ENEMY[first]] not in EVENTS and table.truce != first:
            self.menace[first] = 1.0
        self.threats = {side: self._threats(side) for side in SIDES}
        for area in self.fates if self.menace[first] == 1 else ():
            self._expect_relief(area, first)

    def _muster(self) -> None:
        table, atlas, zones = self.table, self.atlas, self.table.state.zones
        if table.retreating:
            zones = dict(zones)
            for block in table.retreating:
                to = bound_for(block) or table.battlefield
                zones[to] = (*zones.get(to, ()), block)
        for area in table.box.areas:
            if blocks := zones.get(area):
                lord = self.lords.get(area, "")
                hosts = atlas.hosts(area, blocks, lord, self.is_winter)
                for side in hosts:
                    self.hosts[side][area] = hosts[side]
                if len(hosts) > 1:
                    attacker, first = (table.main_attack[area] or (table.first_player,))[0], 1
                    if area == table.battlefield:
                        attacker, first = table.attacker, max(1, table.battle_round)
                    self.fates[area] = atlas.battle(area, blocks, lord, attacker, first)

    def _threats(self, side: str) -> dict[str, float]:
        """The chance that the enemy's next move could take each area."""
        own, menace = self.hosts[side], self.menace[side]
        powers = self.atlas.threats(own, self.hosts[ENEMY[side]].items()) if menace else {}
        return {
            area: menace * (1 / (1 + (1.5 * own[area].power / power) ** 3.5) if area in own else 0.7)
            for area, power in powers.items()
        }

    def _expect_relief(self, area: str, side: str) -> None:
        """H5.7: whoever moves second may bring up reserves, which can save the day."""
        unaided = 1 - 0.8 * sqrt(self.threats[side].get(area, 0.0))
        ours, theirs = self.fates[area][side], self.fates[area][ENEMY[side]]
        self.fates[area] = {
            side: ours._replace(holds=ours.holds * unaided),
            ENEMY[side]: Fate(1 - ours.holds * unaided, theirs.wiped * sqrt(unaided), theirs.losses),
        }

    def fate(self, area: str, side: str) -> Fate:
        return self.fates[area][side] if area in self.fates else AT_PEACE

    def features(self, side: str) -> dict[str, float]:
        """As the end nears, nobles count for more, and the means of winning them for less."""
        stakes = 1 / sqrt(0.15 + self.years_left / 3)
        future = stakes * min(1.0, 0.02 + (self.years_left / 2.5) ** 0.7)
        features = {name: value * stakes for name, value in self._of_nobles(side).items()}
        features |= {name: value * future for name, value in self._of_arms(side).items()}
        return features | {"king": self._peril(side)}

    def _of_nobles(self, side: str) -> dict[str, float]:
        enemy, own, threats = ENEMY[side], self.hosts[side], self.threats[side]
        nobles = float(len(self.nobles[side]))
        for area, fates in self.fates.items():
            nobles += (
                fates[enemy].wiped * self.hosts[enemy][area].nobles - fates[side].wiped * own[area].nobles
            )
        if side == SCOTLAND:  # H11.3
            nobles += -0.5 if WALLACE in (*self.table.dead.faces, *self.table.pool[side].faces) else 0.5
        seized, threatened, box, chances = 0.0, 0.0, self.table.box, self.threats[enemy]
        for face in self.nobles[enemy]:
            held = kept = open_to = float(face in box.turncoats)
            for home in box.blocks[face].homes:  # H9.3: he turns only if he has no home to go to.
                here = self._occupies(home, side) if home in own else 0.0
                held *= here
                kept *= here and here * (1 - 0.6 * threats.get(home, 0.0))
                open_to *= here + (1 - here) * chances.get(home, 0.0)
            seized, threatened = seized + kept, threatened + open_to - held
        urgency = 0.4 + 0.6 * self.lateness**2
        at_risk = [threats.get(area, 0.0) * (host.nobles - host.lord * urgency) for area, host in own.items()]
        return {
            "nobles": nobles,
            "homes": seized * urgency,
            "threats": threatened * urgency,
            "exposed": sum(at_risk),
            "time": float(side == SCOTLAND) * min(1.0, self.years_left / 6),
        }

    def _occupies(self, home: str, side: str) -> float:
        """A noble who falls in his own home is counted as captured, and not again here."""
        if home not in self.fates:
            return 1.0
        fates, enemy = self.fates[home], ENEMY[side]
        return fates[side].holds - fates[enemy].wiped * self.hosts[enemy][home].lord

    def _of_arms(self, side: str) -> dict[str, float]:
        """England's army is levied afresh and must be brought north, so some of its features are its own."""
        near, limits = self.atlas.nearness(self.nobles[ENEMY[side]]), self.atlas.limits[side]
        thaw, camp = self.lateness**3, self.table.edwards_camp if side == ENGLAND else ""
        army = castles = advance = spearhead = outmatched = 0.0
        leaders = -self._leaders_gone(side)
        for area, host in self.hosts[side].items():
            holds, wiped, losses = self.fate(area, side)
            worth = host.worth if area == camp else host.worth + thaw * (host.wintered - host.worth)
            army += worth * (1 - losses) * (0.5 if area == side else 1.0)
            castles += holds * limits[area] * (0.4 + 0.6 * self.lateness)
            advance += host.steps * near[area] * (1 - losses) * (1.1 - self.lateness) * (not self.is_winter)
            spearhead = max(spearhead, host.power * near[area] * (1 - losses) * (1 - self.lateness**2))
            leaders -= wiped * host.leaders
            outmatched += self.threats[side].get(area, 0.0) * (worth + 8 * host.leaders)
        common = {"leaders": leaders, "outmatched": outmatched}
        if side == SCOTLAND:
            return common | {"army": army, "castles": castles, "advance": advance}
        army += 0 if camp else LEVY * thaw
        return common | {"host": army, "castles": 0.4 * castles, "invasion": advance, "spearhead": spearhead}

    def _leaders_gone(self, side: str) -> float:
        table = self.table
        faces = [block.face for block in table.dead if block.owner == side]
        if table.is_edward_second if side == ENGLAND else is_throne_empty(table):
            faces.append(EDWARD if side == ENGLAND else KING)
        return sum([LEADERS.get(face, 0.0) for face in faces])

    def _peril(self, side: str) -> float:
        """H11.2: the chance that its king falls, which loses the game."""
        king = KING if side == SCOTLAND else EDWARD if self.table.is_edward_second else ""
        areas = [area for area, host in self.hosts[side].items() if king in host.faces]
        return sum([self.fate(area, side).wiped + 0.1 * self.threats[side].get(area, 0.0) for area in areas])
