"""A verifier that follows docs/format.md step by step, and shares no code with the service.

`verify` raises on an export that is not sound. It does not say why, and takes the types of values
and the limits of a set-up on trust.
"""

import hashlib
import hmac
import itertools
import json
import re
from datetime import datetime, timedelta

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

NUMBERS = {1: range(1, 16), 2: range(32), 3: range(32)}
RUNS = {1: [3], 2: [4], 3: [3, 4]}


def canonical(value):
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()


def mac(key, message):
    return hmac.digest(key, message, "sha256")


def shuffle(seed, items, counter):
    key, items = mac(seed, b"rami/shuffle"), list(items)
    blocks = (mac(key, counter.to_bytes(4) + block.to_bytes(4)) for block in itertools.count())
    words = (int.from_bytes(block[i : i + 4]) for block in blocks for i in range(0, 32, 4))
    for i in reversed(range(1, len(items))):
        j = next(word for word in words if word < 2**32 - 2**32 % (i + 1)) % (i + 1)
        items[i], items[j] = items[j], items[i]
    return items


def mixed(seed, entropies):
    return mac(seed, f"rami/entropy/{','.join(entropy or '' for entropy in entropies)}".encode())


def rank(card):
    return 32 if card == "C" else int(card)


def layout(level, hand):
    found, size = [], RUNS[level][0]
    for stands_for in (1, 2) if "C" in hand else (None,):
        numbered = sorted((stands_for if card == "C" else int(card), card) for card in hand)
        for first in itertools.combinations(numbered, size):
            runs = [run for run in (first, [c for c in numbered if c not in first]) if run]
            if all(n == run[0][0] + i for run in runs for i, (n, _) in enumerate(run)):
                found.append(([[card for _, card in run] for run in runs], stands_for))
    return min(found, key=lambda f: [rank(card) for run in f[0] for card in run], default=None)


def apart(card, others, distance):
    def numbers(card):
        return (1, 2) if card == "C" else (int(card),)

    return all(abs(a - b) >= distance for a in numbers(card) for c in others for b in numbers(c))


def puzzles(level, skill):
    numbers, length, fits, decoys = NUMBERS[level], RUNS[level][0], [], []
    for first, stands_for in itertools.product(numbers[: 1 - length], (None, 1, 2)):
        run = range(first, first + length)
        if stands_for and stands_for not in run:
            continue
        for n in run:
            cards = {m: "C" if m == stands_for else str(m) for m in run}
            wanted, held = cards.pop(n), list(cards.values())
            if stands_for:
                tests = "chameleon" if abs(n - stands_for) <= 1 else None
            elif any(m // 10 != n // 10 for m in cards if abs(m - n) == 1):
                tests = "across_ten"
            else:
                tests = {run[0]: "previous", run[-1]: "next"}.get(n, "between")
            alike = {n - 10, n + 10, n % 10 * 10 + n // 10, {6: 9, 9: 6}.get(n)} - {n}
            lures = [str(m) for m in numbers if m in alike and tests == skill]
            if skill == "chameleon":
                lures = [] if stands_for else ["C"]
            fits += [(held, wanted)] * (tests == skill)
            decoys += [(held, lure) for lure in lures if apart(lure, held, sum(RUNS[level]))]
    return fits, decoys


def check_signature(document):
    unsigned = {name: value for name, value in document.items() if name != "signature"}
    key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(document["key_id"]))
    try:
        key.verify(bytes.fromhex(document["signature"]), canonical(unsigned))
    except InvalidSignature:
        raise AssertionError("The signature does not match") from None


def verify(export):
    check_signature(export)
    seed, events = bytes.fromhex(export["seed"]), export["events"]
    assert (events[0]["type"], events[0]["data"]["game_id"]) == ("created", export["game_id"])
    assert events[0]["data"]["seed_commitment"] == hashlib.sha256(seed).hexdigest()

    previous = f"rami/1/{export['game_id']}"
    for version, event in enumerate(events, start=1):
        unhashed = {name: value for name, value in event.items() if name != "hash"}
        previous = mac(mac(seed, b"rami/chain"), previous.encode() + canonical(unhashed)).hex()
        assert (event["version"], event["hash"]) == (version, previous)

    Play(seed, events).check()


class Play:
    def __init__(self, seed, events):
        self.seed, self.log, self.made = seed, events[1:], events[0]["data"]
        self.level, self.options = self.made["level"], self.made["options"]
        self.now = self.opened = datetime.fromisoformat(events[0]["at"])
        self.seats_in = list(range(self.made["players"]))
        self.sitting, self.points = {}, dict.fromkeys(self.seats_in, 0)
        self.timeouts, self.hints = dict(self.points), dict(self.points)
        self.round = self.counter = self.stalemates = 0
        self.over = False
        self.ready_check = self.options.get("start") == "when_ready"
        self.rules, self.is_rematch = self.made["rules_version"], self.made.get("rematch_of")
        assert self.rules in (2 if self.ready_check else 1, 3)
        self.is_asked, self.readied, self.away, self.full_at = {}, {}, set(), None

    def check(self):
        while not self.over:
            event, data = self.log[0], self.log[0]["data"]
            before, self.now = self.now, datetime.fromisoformat(event["at"])
            assert self.now >= before
            if (event["type"], data.get("reason")) == ("ended", "cancelled"):
                self.end(None, "cancelled")
            elif self.round:
                self.move(event["type"], data)
            else:
                self.wait(event["type"], data)
        assert not self.log

    def expect(self, type, **data):
        event = self.log.pop(0)
        assert (event["type"], event["data"]) == (type, data)
        assert datetime.fromisoformat(event["at"]) == self.now

    def wait(self, type, data):
        if type == "joined":
            seat, player, difficulty = data["seat"], data["player_id"], data["difficulty"]
            assert seat in set(self.seats_in) - set(self.sitting)
            assert difficulty if player is None else difficulty is None
            assert player is None or player not in ["", *self.sitting.values()]
            self.sitting[seat] = player
            mark = "ready_when_online" if self.rules == 3 else "always_ready"
            marks = {mark: True} if player and self.ready_check and mark in data else {}
            self.is_asked[seat] = player and self.ready_check and not marks
            self.expect("joined", seat=seat, player_id=player, difficulty=difficulty, **marks)
            if self.is_full():
                self.full_at = self.now
                self.deal_if_ready()
        elif type == "readied":
            seat, entropy = data["seat"], data["entropy"]
            assert self.ready_check
            assert self.is_full() or self.is_rematch
            assert self.sitting[seat]
            assert seat not in self.readied
            assert entropy is None or re.fullmatch("[0-9a-f]{64}", entropy)
            self.readied[seat] = entropy
            self.expect("readied", seat=seat, entropy=entropy)
            self.deal_if_ready()
        elif type in ("went_away", "came_back"):
            seat = data["seat"]
            assert self.rules == 3
            assert self.sitting[seat]
            assert (seat in self.away) == (type == "came_back")
            self.away ^= {seat}
            self.expect(type, seat=seat)
            self.deal_if_ready()
        elif type == "left" and "reason" in data:
            assert self.is_full()
            assert self.now >= self.full_at + timedelta(seconds=self.options["ready_seconds"])
            for seat in self.not_ready():
                self.leave(seat, reason="not_ready")
            if self.is_deserted():
                self.end(None, "cancelled")
        elif type == "left":
            was_creator = self.leave(data["seat"]) == self.made.get("creator_id")
            too_few = sum(map(bool, self.sitting.values())) < 2
            if (too_few if self.is_rematch else was_creator) or self.is_deserted():
                self.end(None, "cancelled")
        else:
            assert not self.is_full()
            assert self.now >= self.opened + timedelta(days=1)
            self.end(None, "abandoned")

    def is_full(self):
        return len(self.sitting) == len(self.seats_in)

    def not_ready(self):
        silent = {s for s in self.seats_in if self.is_asked[s] and s not in self.readied}
        return sorted(silent | self.away)

    def deal_if_ready(self):
        if self.is_full() and not self.not_ready():
            if self.ready_check:
                self.seed = mixed(self.seed, map(self.readied.get, self.seats_in))
            self.deal()

    def leave(self, seat, **reason):
        player = self.sitting.pop(seat)
        self.readied = {s: e for s, e in self.readied.items() if self.is_rematch and s != seat}
        self.away.discard(seat)
        assert player
        self.expect("left", seat=seat, player_id=player, difficulty=None, **reason)
        return player

    def is_deserted(self):
        was_wanted = self.made.get("quick_play") or self.full_at
        if self.made.get("tournament_id"):
            return True
        if self.is_rematch:
            asker = self.made["creator_id"]
            return not self.readied and not (asker and asker in self.sitting.values())
        return was_wanted and not any(self.sitting.values())

    def move(self, type, data):
        then = self.log[1]
        if type == "drew":
            self.draw(data["pile"])
        elif type == "hinted":
            assert self.options.get("coach")
            assert not self.hinted
            self.hinted = True
            self.hints[self.turn] += 1
            assert self.hints[self.turn] <= 500
            self.expect("hinted", seat=self.turn)
        elif type == "timed_out":
            self.time_out()
        elif type == "discarded" and (data["next"] or then["type"] != "forfeited"):
            self.discard(data["card"], calls=then["type"] == "rami")
        else:
            forfeited = data if type == "forfeited" else then["data"]
            assert forfeited["reason"] in ("resigned", "removed")
            self.forfeit(forfeited["seat"], forfeited["reason"])

    def after(self, seat):
        return min([other for other in self.seats_in if other > seat] or self.seats_in)

    def open_turn(self, seat, extra=0):
        if self.turns == 200:
            return None
        self.turn, self.turns, self.drawn, self.hinted = seat, self.turns + 1, None, False
        seconds = self.options["turn_seconds"]
        start = max(self.now, self.pause_ends)
        self.limit = start + timedelta(seconds=seconds + extra if seconds else 30 * 86400)
        deadline = self.limit.isoformat(timespec="milliseconds").replace("+00:00", "Z")
        return {"seat": seat, "deadline": deadline if seconds else None}

    def deal(self):
        seats, script = range(self.made["players"]), (self.made["deals"] or [])[self.round :]
        pause = self.options.get("round_pause_ms", 0) if self.round else 0
        self.pause_ends = self.now + timedelta(milliseconds=pause)
        if self.round:
            self.leader = self.after(self.leader)
        elif self.made["leader"] is not None:
            self.leader = self.made["leader"]
        else:
            lots = self.options["first_leader"] == "random"
            self.leader = shuffle(self.seed, seats, 0)[0] if lots else 0
        self.round, self.counter, self.turns = self.round + 1, self.counter + 1, 0
        if self.made.get("practice"):
            hands, face_up, stock = self.practice_deal()
        elif script:
            hands, face_up, stock = (script[0][name] for name in ("hands", "face_up", "stock"))
            stock = stock + [card for s in seats if s not in self.seats_in for card in hands[s]]
        else:
            deck = iter(shuffle(self.seed, [*map(str, NUMBERS[self.level]), "C"], self.counter))
            hands = {s: [next(deck) for _ in range(sum(RUNS[self.level]))] for s in self.seats_in}
            face_up, *stock = deck
        self.hands = [sorted(hands[s], key=rank) if s in self.seats_in else [] for s in seats]
        self.stock, self.pile = stock, [face_up]
        cards = {"hands": self.hands, "face_up": face_up, "stock": stock}
        first = self.open_turn(self.leader, extra=5)
        self.expect("dealt", round=self.round, leader=self.leader, **cards, next=first)

    def practice_deal(self):
        while not self.sitting[self.leader] and any(self.sitting[s] for s in self.seats_in):
            self.leader = self.after(self.leader)
        counter, size = 2**31 + 2 * self.round, sum(RUNS[self.level])
        chosen = shuffle(self.seed, puzzles(self.level, self.made["practice"]), counter)[0]
        held, face_up = shuffle(self.seed, chosen, counter + 1)[0]
        deck, spares = shuffle(self.seed, [*map(str, NUMBERS[self.level]), "C"], self.counter), []
        for card in deck:
            is_spare = card != "C" and apart(card, [*held, face_up], RUNS[self.level][-1])
            if is_spare and apart(card, spares, 2) and len(held + spares) < size:
                spares.append(card)
        rest = iter([card for card in deck if card not in [*held, *spares, face_up]])
        hands = {s: [next(rest) for _ in range(size)] for s in self.seats_in if s != self.leader}
        return hands | {self.leader: held + spares}, face_up, list(rest)

    def draw(self, pile):
        assert self.drawn is None
        self.hinted = False
        self.drawn = self.stock.pop(0) if pile == "stock" else self.pile.pop()
        self.hands[self.turn].append(self.drawn)
        self.expect("drew", seat=self.turn, pile=pile, card=self.drawn)
        if not self.stock:
            self.stock, self.pile, self.counter = self.pile, [], self.counter + 1
            if self.options["turn_over"] == "shuffle":
                self.stock = shuffle(self.seed, self.stock, self.counter)
            self.expect("reshuffled", stock_size=len(self.stock), stock=self.stock)

    def put_down(self, card, passes):
        seat = self.turn
        assert self.drawn is not None
        self.hands[seat].remove(card)
        self.pile.append(card)
        next = self.open_turn(self.after(seat)) if passes else None
        self.expect("discarded", seat=seat, card=card, next=next)
        if passes and not next:
            self.stalemate()

    def discard(self, card, calls):
        seat = self.turn
        self.timeouts[seat] = 0
        won = layout(self.level, [kept for kept in self.hands[seat] if kept != card])
        calls = calls or (won and self.options["declare"] == "auto")
        self.put_down(card, passes=not calls)
        if calls:
            self.expect("rami", seat=seat, runs=won[0], chameleon_as=won[1])
            self.points[seat], self.stalemates = self.points[seat] + 1, 0
            wins = self.points[seat] == self.options["points_to_win"]
            self.end(seat, "points") if wins else self.deal()

    def time_out(self):
        assert self.now >= self.limit
        self.expect("timed_out", seat=self.turn)
        self.timeouts[self.turn] += 1
        if self.timeouts[self.turn] == 3 or not self.options["turn_seconds"]:
            return self.forfeit(self.turn, "timeouts")
        if self.drawn is None:
            self.draw("stock")
        return self.put_down(self.drawn, passes=True)

    def forfeit(self, seat, reason):
        own_turn = seat == self.turn
        if own_turn and self.drawn is not None:
            self.put_down(self.drawn, passes=False)
        self.seats_in.remove(seat)
        left, ending = self.seats_in, None
        if reason == "timeouts" and all(self.sitting[s] and self.timeouts[s] for s in left):
            ending = None, "abandoned"
        elif len(left) == 1:
            ending = left[0], "forfeit"
        elif not any(self.sitting[s] for s in left):
            ending = None, "abandoned"
        cards = sorted(self.hands[seat], key=rank)
        self.stock = self.stock + cards
        next = self.open_turn(self.after(seat)) if own_turn and not ending else None
        self.expect("forfeited", seat=seat, reason=reason, cards=cards, next=next)
        if ending:
            self.end(*ending)
        elif own_turn and not next:
            self.stalemate()

    def stalemate(self):
        self.expect("stalemate", round=self.round)
        self.stalemates += 1
        if self.stalemates < 3:
            return self.deal()
        best = max(self.points[seat] for seat in self.seats_in)
        first, *tied = [seat for seat in self.seats_in if self.points[seat] == best]
        return self.end(None if tied else first, "stalemate")

    def end(self, winner, reason):
        self.expect("ended", winner=winner, reason=reason)
        self.over = True
