"""Sites that the user wants always learnt from."""

from pria.store.database import Store


def sites(store: Store) -> list[str]:
    return store.column("SELECT site FROM welcome_sites ORDER BY site")


def add(store: Store, site: str) -> None:
    store.run("INSERT OR IGNORE INTO welcome_sites VALUES (?)", [site])


def remove_under(store: Store, site: str) -> None:
    """The site, and its subdomains."""
    store.run(
        "DELETE FROM welcome_sites WHERE substr('.' || site, -length(?1) - 1) = '.' || ?1", [site]
    )
