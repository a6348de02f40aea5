"""config.toml. A key that PrIA does not know is an error: a misspelt proxy would be a leak."""

import re
import tomllib
from pathlib import Path
from typing import Any, Literal
from urllib.parse import urlsplit

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from pria.errors import SettingsError
from pria.files import write_private


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _ignore_case(cls, table: Any) -> Any:
        if not isinstance(table, dict):
            return table
        folded = {key.lower().replace("-", "_"): value for key, value in table.items()}
        if len(folded) < len(table):
            raise ValueError("a name is given twice, in different letter case")
        return folded


class HistorySettings(_Section):
    discover: bool = True
    paths: list[Path] = []
    exclude: list[str] = []
    full_text: bool = False

    @field_validator("paths")
    @classmethod
    def _expand(cls, paths: list[Path]) -> list[Path]:
        return [path.expanduser() for path in paths]


class FeedSettings(_Section):
    defaults: bool = True
    shelf: Literal["full", "small"] = "full"
    edition: str = "en-US"
    languages: list[str] = Field(default=[], validate_default=True)
    """ISO 639-1 codes. Never empty once loaded."""

    @field_validator("shelf", mode="before")
    @classmethod
    def _in_any_case(cls, typed: object) -> object:
        return typed.strip().lower() if isinstance(typed, str) else typed

    @field_validator("languages", mode="before")
    @classmethod
    def _listed(cls, typed: object) -> object:
        return typed.split(",") if isinstance(typed, str) else typed

    @field_validator("languages")
    @classmethod
    def _as_codes(cls, typed: list[str], facts: ValidationInfo) -> list[str]:
        names = typed or [facts.data.get("edition", "en")]
        codes = [re.split("[-_]", name.strip().lower())[0] for name in names]
        if typed and not all(re.fullmatch("[a-z]{2}", code) for code in codes):
            raise ValueError('write each as a two-letter code, such as ["de", "en"]')
        return list(dict.fromkeys(codes))


class EditionSettings(_Section):
    top: bool = True


class NetworkSettings(_Section):
    proxy: str = ""

    @field_validator("proxy")
    @classmethod
    def _known_scheme(cls, proxy: str) -> str:
        parts = urlsplit(proxy.strip())
        if parts.geturl().lower() == "none":
            return "none"
        if proxy and not (parts.scheme in ("http", "socks5", "socks5h") and parts.hostname):
            raise ValueError("write it as http://HOST:PORT or socks5://HOST:PORT, or as none")
        return parts.geturl()


class DaemonSettings(_Section):
    port: int = Field(default=7742, ge=0, le=65535)


class PhoneSettings(_Section):
    lan_port: int = Field(default=7743, ge=1, le=65535)
    lan_address: str = "0.0.0.0"
    public_url: str = ""


class Settings(_Section):
    history: HistorySettings = HistorySettings()
    feeds: FeedSettings = FeedSettings()
    edition: EditionSettings = EditionSettings()
    network: NetworkSettings = NetworkSettings()
    daemon: DaemonSettings = DaemonSettings()
    phone: PhoneSettings = PhoneSettings()


def load_settings(path: Path) -> Settings:
    try:
        return Settings.model_validate(tomllib.loads(_text_of(path)))
    except tomllib.TOMLDecodeError as error:
        raise SettingsError(
            f"{path} is not valid TOML: {error}. Text goes in straight quotes, true and false "
            "in lower case, and a Windows path in single quotes."
        ) from error
    except ValidationError as error:
        problems = "; ".join(_describe(problem) for problem in error.errors())
        raise SettingsError(f"{path}: {problems}.") from error


def save_setting(path: Path, section: str, key: str, value: str | bool | list[str]) -> None:
    """Change one value, and keep the user's comments and layout."""
    import tomlkit

    document = tomlkit.parse(_text_of(path))
    table = document.setdefault(_as_spelt(section, document), tomlkit.table())
    table[_as_spelt(key, table)] = value
    write_private(path, tomlkit.dumps(document).encode())


def _text_of(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        return ""
    except UnicodeDecodeError as error:
        raise SettingsError(f"{path} is not UTF-8, as TOML must be. Save it as UTF-8.") from error


def _as_spelt(name: str, table: dict[str, Any]) -> str:
    return next((key for key in table if key.lower() == name), name)


def _describe(problem: Any) -> str:
    name = ".".join(str(part) for part in problem["loc"])
    if problem["type"] == "extra_forbidden":
        return f"there is no setting called {name}"
    return f"{name}: {problem['msg'].removeprefix('Value error, ')}"
