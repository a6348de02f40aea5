"""The settings that decide which news is fetched and shown."""

import re

from typing_extensions import TypedDict

from pria.assistant.context import Context
from pria.errors import InputError, SettingsError
from pria.news.editions import EDITIONS, edition_named
from pria.store import revisions


class GoogleEdition(TypedDict):
    code: str
    name: str


def editions() -> list[GoogleEdition]:
    return [{"code": edition.code, "name": edition.name} for edition in EDITIONS]


def set_edition(context: Context, code: str) -> None:
    try:
        edition = edition_named(code)
    except SettingsError as error:
        raise InputError(str(error)) from error
    _save(context, "edition", edition.code)


def set_languages(context: Context, typed: list[str]) -> None:
    codes = list(dict.fromkeys(code.strip().lower() for code in typed))
    if not codes or not all(re.fullmatch("[a-z]{2}", code) for code in codes):
        raise InputError("Give each language as a two-letter code, such as: de en")
    _save(context, "languages", codes)
    revisions.bump(context.store, "choices")


def _save(context: Context, name: str, value: str | list[str]) -> None:
    from pria.settings import save_setting

    save_setting(context.home.settings_file, "feeds", name, value)
    vars(context).pop("settings", None)
