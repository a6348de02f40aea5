"""Google News editions. Their parameters follow no rule, so they are listed."""

from typing import NamedTuple

from pria.errors import SettingsError


class Edition(NamedTuple):
    code: str
    name: str
    hl: str
    ceid: str

    @property
    def query(self) -> str:
        return f"hl={self.hl}&gl={self.ceid[:2]}&ceid={self.ceid}"


EDITIONS = (
    Edition("en-US", "United States", "en-US", "US:en"),
    Edition("en-GB", "United Kingdom", "en-GB", "GB:en"),
    Edition("en-AU", "Australia", "en-AU", "AU:en"),
    Edition("en-CA", "Canada", "en-CA", "CA:en"),
    Edition("en-IN", "India", "en-IN", "IN:en"),
    Edition("en-IE", "Ireland", "en-IE", "IE:en"),
    Edition("en-KE", "Kenya", "en-KE", "KE:en"),
    Edition("en-NZ", "New Zealand", "en-NZ", "NZ:en"),
    Edition("en-NG", "Nigeria", "en-NG", "NG:en"),
    Edition("en-PK", "Pakistan", "en-PK", "PK:en"),
    Edition("en-PH", "Philippines", "en-PH", "PH:en"),
    Edition("en-SG", "Singapore", "en-SG", "SG:en"),
    Edition("en-ZA", "South Africa", "en-ZA", "ZA:en"),
    Edition("es-AR", "Argentina (Spanish)", "es-419", "AR:es-419"),
    Edition("de-AT", "Austria (German)", "de", "AT:de"),
    Edition("pt-BR", "Brazil (Portuguese)", "pt-BR", "BR:pt-419"),
    Edition("fr-CA", "Canada (French)", "fr-CA", "CA:fr"),
    Edition("zh-CN", "China (Chinese)", "zh-CN", "CN:zh-Hans"),
    Edition("ar-EG", "Egypt (Arabic)", "ar", "EG:ar"),
    Edition("fr-FR", "France (French)", "fr", "FR:fr"),
    Edition("de-DE", "Germany (German)", "de", "DE:de"),
    Edition("zh-HK", "Hong Kong (Chinese)", "zh-HK", "HK:zh-Hant"),
    Edition("hi-IN", "India (Hindi)", "hi", "IN:hi"),
    Edition("id-ID", "Indonesia (Indonesian)", "id", "ID:id"),
    Edition("he-IL", "Israel (Hebrew)", "he", "IL:he"),
    Edition("it-IT", "Italy (Italian)", "it", "IT:it"),
    Edition("ja-JP", "Japan (Japanese)", "ja", "JP:ja"),
    Edition("es-MX", "Mexico (Spanish)", "es-419", "MX:es-419"),
    Edition("nl-NL", "Netherlands (Dutch)", "nl", "NL:nl"),
    Edition("nb-NO", "Norway (Norwegian)", "no", "NO:no"),
    Edition("pl-PL", "Poland (Polish)", "pl", "PL:pl"),
    Edition("pt-PT", "Portugal (Portuguese)", "pt-PT", "PT:pt-150"),
    Edition("ko-KR", "South Korea (Korean)", "ko", "KR:ko"),
    Edition("es-ES", "Spain (Spanish)", "es", "ES:es"),
    Edition("sv-SE", "Sweden (Swedish)", "sv", "SE:sv"),
    Edition("de-CH", "Switzerland (German)", "de", "CH:de"),
    Edition("zh-TW", "Taiwan (Chinese)", "zh-TW", "TW:zh-Hant"),
    Edition("tr-TR", "Türkiye (Turkish)", "tr", "TR:tr"),
    Edition("uk-UA", "Ukraine (Ukrainian)", "uk", "UA:uk"),
    Edition("es-US", "United States (Spanish)", "es-419", "US:es-419"),
)


def edition_named(code: str) -> Edition:
    wanted = code.strip().replace("_", "-").lower()
    for edition in EDITIONS:
        if edition.code.lower() == wanted:
            return edition
    known = ", ".join(edition.code for edition in EDITIONS)
    raise SettingsError(f"There is no edition {code!r}. Choose one of {known}.")
