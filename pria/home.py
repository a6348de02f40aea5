"""Where PrIA keeps its files."""

import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs


@dataclass(frozen=True)
class Home:
    settings_file: Path
    data_dir: Path
    key_file: Path
    root: Path | None = None
    """Set when everything lives under one folder, which also leaves the keyring alone."""

    @classmethod
    def under(cls, root: Path) -> "Home":
        root = root.expanduser().absolute()
        return cls(root / "config.toml", root / "data", root / "keys" / "store.key", root)

    @classmethod
    def of_user(cls) -> "Home":
        if root := os.environ.get("PRIA_HOME"):
            return cls.under(Path(root))
        settings_dir = platformdirs.user_config_path("pria", appauthor=False)
        data_dir = platformdirs.user_data_path("pria", appauthor=False) / "data"
        return cls(settings_dir / "config.toml", data_dir, settings_dir / "keys" / "store.key")

    @property
    def store_file(self) -> Path:
        return self.data_dir / "pria.db"

    @property
    def scratch_dir(self) -> Path:
        """Holds copies of browser databases while they are read. Emptied at every start."""
        return self.data_dir / "scratch"


def models_dir() -> Path:
    return platformdirs.user_cache_path("pria", appauthor=False) / "models"
