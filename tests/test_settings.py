import os
import re
from dataclasses import fields
from ipaddress import ip_network
from pathlib import Path

import pytest

from service.runtime.settings import Settings, StartupError

MANUAL = Path(__file__).parents[1] / "docs" / "running.md"


def read(**environ):
    return Settings.from_env(environ)


def documented_defaults():
    return dict(re.findall(r"^\| `(RAMI_\w+)` \| (.*?) \|", MANUAL.read_text(), re.M))


def test_the_manual_lists_every_setting_and_no_other():
    assert set(documented_defaults()) == {f"RAMI_{f.name.upper()}" for f in fields(Settings)}


def test_the_manual_gives_the_true_defaults():
    # A default is a value in backquotes, or else words that describe an unset setting.
    rows = documented_defaults().items()
    values = {name: text.strip("`") for name, text in rows if re.fullmatch("`[^`]*`", text)}

    assert Settings.from_env(values) == Settings()
    for name in documented_defaults().keys() - values.keys():
        assert not getattr(Settings(), name.removeprefix("RAMI_").lower()), name


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("guests", " OFF\n", False),
        ("guests", "", True),
        *(("guests", text, False) for text in ("false", "No", "0", '"off"')),
        *(("temporary", text, True) for text in ("True", "yes", "1")),
        ("log_level", "WARN", "WARNING"),
        ("data_dir", '"/srv/rami"', Path("/srv/rami")),
        ("data_dir", "'$HOME/rami'", Path.home() / "rami"),
        ("archive_url", '"sqlite:///~/games.db"', f"sqlite:///{Path.home()}/games.db"),
        ("metrics_token", '"sesame"', "sesame"),
        ("max_streams", "50", 50),
        ("cors_origins", "https://A.example/, app://b:81", ("https://a.example", "app://b:81")),
        ("frame_origins", "*", ("*",)),
        ("trusted_proxies", "10.1.2.3/8 ::1", (ip_network("10.0.0.0/8"), ip_network("::1"))),
        ("path_prefix", "/games/rami/", "/games/rami"),
        ("log_level", "warning", "WARNING"),
        ("data_dir", "~/rami", Path.home() / "rami"),
        ("redis_url", "redis://:a%2Fb@db:6379/1", "redis://:a%2Fb@db:6379/1"),
        ("redis_url", "unix:///run/redis@rami/sock", "unix:///run/redis@rami/sock"),
    ],
)
def test_settings_are_read_as_people_write_them(name, text, value):
    assert getattr(Settings.from_env({f"RAMI_{name.upper()}": text}), name) == value


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("RAMI_GUESTS", "non"),
        ("RAMI_DATA_DIR", '"/srv/rami'),
        ("RAMI_DATA_DIR", "/srv/rami # on the big disk"),
        ("RAMI_DATA_DIR", "“/srv/rami”"),
        ("RAMI_DATA_DIR", "$NO_SUCH_VARIABLE/rami"),
        ("RAMI_SIGNING_KEYS_FILE", "~no-such-user/keys.json"),
        ("RAMI_GUESTS", "on\noff"),
        ("RAMI_MAX_STREAMS", "0"),
        ("RAMI_MAX_STREAMS", "1.5"),
        ("RAMI_CORS_ORIGINS", "games.example"),
        ("RAMI_FRAME_ORIGINS", "https://games.example/page"),
        ("RAMI_FRAME_ORIGINS", "https://games.example;script-src"),
        ("RAMI_TRUSTED_PROXIES", "nginx"),
        ("RAMI_PATH_PREFIX", "rami"),
        ("RAMI_LOG_LEVEL", "loud"),
    ],
)
def test_a_bad_setting_is_named_and_quoted_in_one_line(name, text):
    with pytest.raises(StartupError) as refused:
        Settings.from_env({name: text})

    assert re.fullmatch(f"{name} must .*, not {re.escape(repr(text))}.", str(refused.value))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("RAMI_REDIS_URL", "redis://sesame:1/2@db"),
        ("RAMI_REDIS_URL", "rediss+cluster://:1#sesame@db:1"),
        ("RAMI_QUEUE_URL", "redis://:1?sesame@db"),
        ("RAMI_METRICS_TOKEN", "open sesame"),
        ("RAMI_ARCHIVE_URL", "sqlite:///:memory:"),
    ],
)
def test_a_bad_secret_is_named_but_not_quoted(name, text):
    with pytest.raises(StartupError, match=f"{name} must") as refused:
        Settings.from_env({name: text})

    assert "sesame" not in str(refused.value)


def test_printing_the_settings_shows_no_secret():
    url = "redis://:sesame@db"

    settings = read(RAMI_REDIS_URL=url, RAMI_QUEUE_URL=url, RAMI_METRICS_TOKEN="sesame")

    assert "sesame" not in repr(settings)


def test_the_signing_keys_follow_the_data_folder_unless_they_are_placed():
    assert read(RAMI_DATA_DIR="d").signing_keys_file == Path("d/signing-keys.json")
    assert read(RAMI_DATA_DIR="d", RAMI_SIGNING_KEYS_FILE="k").signing_keys_file == Path("k")


def test_every_unknown_name_is_logged_with_the_one_that_may_be_meant(caplog):
    assert read(RAMI_ALLOW_GUESTS="off", RAMI_PORT="tcp://10.0.0.1:8000") == Settings()

    assert sorted(caplog.messages) == [
        "RAMI_ALLOW_GUESTS is not a setting, and is ignored. Did you mean RAMI_GUESTS?",
        "RAMI_PORT is not a setting, and is ignored.",
    ]


def test_a_name_is_obeyed_in_any_case_and_capitals_win():
    assert not read(rami_guests="off").guests
    assert not read(RAMI_GUESTS="off", Rami_Guests="on").guests


@pytest.fixture
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", {})
    return tmp_path / ".env"


@pytest.mark.parametrize(
    "saved",
    [
        b"RAMI_GUESTS=off",
        b"\xef\xbb\xbfRAMI_GUESTS=off\r\nPUBLISH=0.0.0.0:80\r\n",
        b'# RAMI_GUESTS: \xe9l\xe8ves\nexport rami_guests = "off" # Pupils only.\n',
        b"RAMI_GUESTS=on\nrami_guests=off",
        b"OPEN=off\nRAMI_GUESTS=${OPEN}\nRAMI_LOG_LEVEL=${LEVEL:-info} # Or RAMI_LOG_LEVEL=debug",
    ],
)
def test_an_env_file_is_read_as_people_save_it_and_the_environment_wins(env_file, saved):
    env_file.write_bytes(saved)

    assert not Settings.from_env().guests
    assert Settings.from_env({}).guests
    os.environ["RAMI_GUESTS"] = "on"
    assert Settings.from_env().guests


@pytest.mark.parametrize(
    ("saved", "cure"),
    [
        (b"RAMI_GUESTS: off", "RAMI_GUESTS=VALUE"),
        (b'RAMI_GUESTS="off', "RAMI_GUESTS=VALUE"),
        (b"set RAMI_GUESTS=off", "RAMI_GUESTS=VALUE"),
        (b"RAMI-GUESTS=off", "RAMI_GUESTS=VALUE"),
        (b"RAMI_GUESTS=on\nRAMI_GUESTS: off", "RAMI_GUESTS=VALUE"),
        (b"RAMI_DATA_DIR=data RAMI_GUESTS=off", "RAMI_GUESTS=VALUE, alone"),
        (b"RAMI_DATA_DIR=${UNSET}/rami", "RAMI_DATA_DIR uses .* not set"),
        (b"RAMI_DATA_DIR=/srv/$UNSET", "RAMI_DATA_DIR must be a path"),
        ("RAMI_GUESTS=off".encode("utf-16"), "UTF-8"),
    ],
)
def test_a_setting_that_cannot_be_read_from_an_env_file_is_never_skipped(env_file, saved, cure):
    env_file.write_bytes(saved)

    with pytest.raises(StartupError, match=cure):
        Settings.from_env()
