import tomllib
from pathlib import Path

import pytest

from pria.errors import SettingsError
from pria.settings import Settings, load_settings, save_setting

PROXY = "socks5://127.0.0.1:9050"


@pytest.mark.parametrize(
    "text",
    [
        f'[network]\nproxy = "{PROXY}"\n',
        f'\ufeff[network]\r\nproxy = "{PROXY}"\r\n',
        '[Network]\nPROXY = " SOCKS5://127.0.0.1:9050 "\n\n\n',
        f"network.proxy = '{PROXY}'",
    ],
)
def test_settings_as_people_save_them(tmp_path, text):
    (path := tmp_path / "config.toml").write_bytes(text.encode())
    assert load_settings(path).network.proxy == PROXY


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'[network]\nproxi = "http://a:1"', "no setting called network.proxi"),
        (b'proxy = "http://a:1"', "no setting called proxy"),
        (b'[network]\nproxy = "127.0.0.1:9050"', "socks5://HOST:PORT"),
        (b'[network]\nproxy = ""\nProxy = "http://a:1"', "twice"),
        (b'[history]\npaths = ["C:\\Users\\me"]', "single quotes"),
        ("[network]".encode("utf-16"), "Save it as UTF-8"),
    ],
)
def test_a_doubtful_setting_stops_pria_and_names_the_cause(tmp_path, content, cause):
    (path := tmp_path / "config.toml").write_bytes(content)
    with pytest.raises(SettingsError, match=cause):
        load_settings(path)


def test_a_choice_is_understood_in_any_letter_case(tmp_path):
    (path := tmp_path / "config.toml").write_text(
        '[feeds]\nshelf = "Small "\nlanguages = ["DE"]\n[network]\nproxy = "None"\n'
    )
    settings = load_settings(path)
    assert (settings.feeds.shelf, settings.feeds.languages) == ("small", ["de"])
    assert settings.network.proxy == "none"


def test_saving_one_setting_keeps_the_rest(tmp_path):
    (path := tmp_path / "config.toml").write_text('# mine\n[Feeds]\nEdition = "en-US"\n')
    save_setting(path, "feeds", "edition", "en-GB")
    assert path.read_text() == '# mine\n[Feeds]\nEdition = "en-GB"\n'


def test_the_example_shows_every_setting_at_its_default():
    example = Path(__file__).parents[1] / "config" / "config.example.toml"
    assert tomllib.loads(example.read_text()) == Settings().model_dump()
