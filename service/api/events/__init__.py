"""Routes for tournaments and leagues."""

from tablescribe.service.api.events import founding, judging, running, watching

BLUEPRINTS = (founding.blueprint, watching.blueprint, running.blueprint, judging.blueprint)
