"""What to say when an optional dependency is missing."""

import re


def missing_extra(extra: str) -> str:
    """The end of a sentence such as "A cluster ...", with a command that installs the extra.

    It names the extra's packages, and so works however Gistline was installed: from a clone, a wheel or a git URL.
    """
    return f"needs the {extra} extra; in Gistline's environment, run: pip install {_requirements(extra)}"


def _requirements(extra: str) -> str:
    from importlib import metadata  # It is slow to import.

    declared = [each for found in metadata.distributions(name="gistline") for each in found.requires or ()]
    own = [each.partition(";")[0].strip() for each in declared if re.search(rf"extra == ['\"]{extra}['\"]", each)]
    # A clone that was never installed declares nothing.
    return " ".join(f'"{each}"' for each in dict.fromkeys(own or [f".[{extra}]"]))
