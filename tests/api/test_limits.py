import pytest

from service.api.proxies import client_address
from service.runtime.settings import Settings


def new_guest(client, forwarded_for=None):
    headers = {"X-Forwarded-For": forwarded_for} if forwarded_for else {}
    return client.post("/v1/players", {"name": "Léa"}, headers=headers)


def test_a_players_limit_is_shared_by_all_processes_and_ends_with_its_minute(rami):
    processes = [rami.another(RAMI_PLAYER_REQUESTS_PER_MINUTE="100").client for _ in range(2)]
    guest, neighbour = rami.guest(), rami.guest()
    rami.clock.advance(15)

    answers = [guest.via(processes[n % 2]).get("/v1/players/me") for n in range(110)]

    assert [answer.status for answer in answers] == [200] * 100 + [429] * 10
    assert (answers[-1].error[1], answers[-1].headers["Retry-After"]) == ("rate_limited", "45")
    assert neighbour.via(processes[0]).get("/v1/players/me").ok
    rami.clock.advance(45)
    assert guest.via(processes[0]).get("/v1/players/me").ok


def test_only_wrong_invite_codes_count_and_past_the_limit_a_right_one_is_no_hint(rami):
    client = rami.another(RAMI_INVITE_MISSES_PER_HOUR="3").client
    game = rami.guest().create(players=3)
    friend = client.player()
    for _ in range(5):
        friend.accept(game)

    statuses = [client.player().post("/v1/invites/AAAAAA/join").status for _ in range(4)]

    assert statuses == [404, 404, 404, 429]
    assert friend.post(f"/v1/invites/{game['invite_code']}/join").status == 429


def test_a_right_code_is_no_miss_whichever_route_a_client_tries_first(rami):
    child = rami.another(RAMI_INVITE_MISSES_PER_HOUR="2").client.player()
    table = rami.guest().create(players=3)["invite_code"]
    tournament = rami.guest().post("/v1/tournaments", {"level": 1}).ok["invite_code"]

    def try_both(code):
        answers = (
            child.post(f"/v1/invites/{code}/join"),
            child.post("/v1/tournaments/join", {"code": code}),
        )
        return [answer.status for answer in answers]

    for _ in range(3):
        assert (try_both(table), try_both(tournament)) == ([200, 404], [404, 200])
    assert child.post(f"/v1/invites/{tournament}/join").json["tournament"] is True
    assert (try_both("AAAAAA"), try_both("AAAAAA")) == ([404, 404], [429, 429])


def test_a_forwarded_address_counts_only_from_a_trusted_proxy(rami):
    direct = rami.another(RAMI_GUESTS_PER_HOUR="1").client
    proxied = rami.another(RAMI_GUESTS_PER_HOUR="1", RAMI_TRUSTED_PROXIES="127.0.0.0/8").client

    assert [new_guest(direct, f"192.0.2.{n}").status for n in (1, 2)] == [201, 429]
    assert [new_guest(proxied, f"192.0.2.{n}").status for n in (1, 2, 2)] == [201, 201, 429]


def test_a_right_recovery_secret_always_works_and_no_recovery_uses_up_new_guests(rami):
    client = rami.another(RAMI_GUESTS_PER_HOUR="2").client
    right, wrong = {"recovery_secret": "r" * 32}, {"recovery_secret": "w" * 32}
    guest = client.player(**right)

    def recover():
        assert client.post("/v1/tokens", wrong).status == 404
        assert client.post("/v1/tokens", right).ok["id"] == client.player(**right).id == guest.id

    for _ in range(3):
        recover()
    assert [new_guest(client).status for _ in range(2)] == [201, 429]
    recover()


def test_readiness_on_any_process_names_a_forwarded_address_that_was_lately_ignored(rami):
    def warns(service):
        warnings = service.client.get("/readyz").ok["warnings"]
        return any("X-Forwarded-For" in w and "RAMI_TRUSTED_PROXIES" in w for w in warnings)

    trusting = rami.another(RAMI_TRUSTED_PROXIES="127.0.0.1")
    assert new_guest(trusting.client, "192.0.2.1").ok
    assert not warns(trusting)
    assert not warns(rami)

    assert new_guest(rami.client, "192.0.2.1").ok
    assert warns(rami)
    rami.services.reporter.report()
    assert warns(trusting)

    rami.clock.advance(600)
    assert not warns(rami)


@pytest.mark.parametrize(
    ("forwarded_for", "address"),
    [
        ("198.51.100.9, 192.0.2.1", "192.0.2.1"),
        ("192.0.2.1, 127.0.0.5", "192.0.2.1"),
        ("192.0.2.1:4711", "192.0.2.1"),
        ("[2001:db8::1]:4711", "2001:db8::/64"),
        ("2001:db8::1:2", "2001:db8::/64"),
        ("::ffff:192.0.2.1", "192.0.2.1"),
        ("192.0.2.1, nonsense", "127.0.0.1"),
    ],
)
def test_the_client_is_the_nearest_address_that_is_not_a_proxy(forwarded_for, address):
    trusted = Settings.from_env({"RAMI_TRUSTED_PROXIES": "127.0.0.0/8"}).trusted_proxies
    environ = {"REMOTE_ADDR": "127.0.0.1", "HTTP_X_FORWARDED_FOR": forwarded_for}

    assert client_address(environ, trusted) == address


def test_limits_can_be_turned_off(rami):
    client = rami.another(RAMI_GUESTS_PER_HOUR="1", RAMI_RATE_LIMITS="off").client

    assert [new_guest(client).status for _ in range(3)] == [201] * 3


def test_a_class_of_35_behind_one_address_meets_no_limit(rami):
    """All within one instant: each child starts over three times, and mistypes ten codes."""
    for _ in range(35):
        host, *_, child = (rami.guest() for _ in range(4))
        for _ in range(10):
            assert child.post("/v1/invites/AAAAAA/join").status == 404
        assert child.accept(host.create())["status"] == "playing"
