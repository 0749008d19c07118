"""The `tablescribe` command, with `watch.js` first on every page: WebKit tells its driver of no error."""

from pathlib import Path

from flask import send_file

from tablescribe.service.api.pages import blueprint
from tablescribe.service.cli import main


@blueprint.get("/watch.js")
def script():
    return send_file(Path(__file__).with_name("watch.js"))


@blueprint.after_request
def add_the_script(response):
    if response.mimetype == "text/html":
        response.set_data(
            response.get_data().replace(b"<title>", b'<script src="/watch.js"></script><title>')
        )
    return response


if __name__ == "__main__":
    main()
