"""The abbreviations by which a time zone goes."""

from datetime import datetime, timedelta
from functools import cache

# Java's, where tzdata has only a number and the CLDR has nothing.
_JAVA_NAMES = {
    "Asia/Baghdad": "AST",
    "Asia/Bahrain": "AST",
    "Asia/Bangkok": "ICT",
    "Asia/Dhaka": "BDT",
    "Asia/Ho_Chi_Minh": "ICT",
    "Asia/Kathmandu": "NPT",
    "Asia/Kuwait": "AST",
    "Asia/Manila": "PHT",
    "Asia/Qatar": "AST",
    "Asia/Riyadh": "AST",
    "Asia/Tehran": "IRST",
    "Europe/Istanbul": "TRT",
}
# These have their own names for other countries' zones too.
_LOCALES = ("en", "en_GB", "en_IN", "de", "fr_CA")


def goes_by(local: datetime, name: str) -> bool:
    """Whether its zone has that abbreviation at that time."""
    key = getattr(local.tzinfo, "key", None)
    if name in (local.tzname(), _JAVA_NAMES.get(key or "")):
        return True
    is_summer = (local.dst() or timedelta()) > timedelta()
    return key is not None and name in _cldr_names(key, "daylight" if is_summer else "standard")


@cache
def _cldr_names(key: str, season: str) -> set[str]:
    from babel import Locale, localedata
    from babel.core import get_global

    key = get_global("zone_aliases").get(key, key)
    region, country = get_global("meta_zones").get(key), get_global("zone_territories").get(key)
    at_home = [name for name in localedata.locale_identifiers() if name.endswith(f"_{country}")]
    locales = map(Locale.parse, (*_LOCALES, *at_home))
    return {locale.meta_zones.get(region, {}).get("short", {}).get(season) for locale in locales} - {None}
