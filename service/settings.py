"""Settings, all of which come from the environment so that worker processes inherit them."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from platformdirs import user_data_path


@dataclass(frozen=True)
class Settings:
    """`exposed` means that the server listens beyond loopback."""

    database_url: str
    public_url: str = ""
    admin_key: str = ""
    exposed: bool = False
    signing_key: str = ""

    @classmethod
    def from_environment(cls, environ: Mapping[str, str] = os.environ) -> Self:
        default_database = f"sqlite:///{user_data_path('tablescribe') / 'tablescribe.sqlite3'}"
        return cls(
            database_url=environ.get("TABLESCRIBE_DATABASE_URL") or default_database,
            public_url=environ.get("TABLESCRIBE_PUBLIC_URL", "").rstrip("/"),
            admin_key=environ.get("TABLESCRIBE_ADMIN_KEY", ""),
            signing_key=environ.get("TABLESCRIBE_SIGNING_KEY", ""),
            exposed=environ.get("_TABLESCRIBE_EXPOSED") == "1",
        )
