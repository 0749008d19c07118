"""The parts of a running server process, which `service.front` puts together."""
