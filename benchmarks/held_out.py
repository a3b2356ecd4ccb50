"""Making Gistline use an encoder and judges that have not seen a table."""

from pathlib import Path

from gistline.feedback import judge
from gistline.meaning import encoder
from training.encoder.tables import FOLDS

_SHIPPED_JUDGES = judge.PATH


def leave_out(table: str, work: Path) -> None:
    """WORK is the folder that `training.encoder --folds` and `training.judges` filled.

    A table that is not in FOLDS gets the encoder that has seen no bank's tickets.
    """
    encoder.FOLDER, judges = work / f"fold-{int(table in FOLDS[1])}", work / f"judges-{table}.json"
    judge.PATH = judges if judges.exists() else _SHIPPED_JUDGES
    judge.models.cache_clear()
