"""Prints the OpenAPI document, from which `make lint` generates the pages' types."""

from contextlib import closing
from tempfile import TemporaryDirectory

from tablescribe.service.api import create_app
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.settings import Settings

if __name__ == "__main__":
    with TemporaryDirectory() as folder, closing(Tablescribe(Settings(f"sqlite:///{folder}/db"))) as app:
        print(create_app(app).test_client().get("/openapi.json").text)
