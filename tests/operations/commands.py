"""Commands, run in this process on a given database."""

from click.testing import CliRunner

from tablescribe.service.cli import main


def run(url, *arguments):
    runner = CliRunner(env={"TABLESCRIBE_DATABASE_URL": url})
    return runner.invoke(main, list(map(str, arguments)), catch_exceptions=False)


def succeed(url, *arguments):
    result = run(url, *arguments)
    assert result.exit_code == 0, result.output
    return result.stdout
