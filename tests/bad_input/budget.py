"""How long the fuzzers run. For a longer hunt: FUZZ=20 pytest tests/bad_input"""

import os

from hypothesis import HealthCheck, settings


def examples(usual):
    count = usual * int(os.environ.get("FUZZ", "1"))
    return settings(max_examples=count, suppress_health_check=list(HealthCheck))
