from pathlib import Path


class BackupError(Exception):
    """A backup or a restore cannot go on. The message is for the operator, and holds no secret."""


class Damaged(BackupError):
    def __init__(self, file: Path, how: str) -> None:
        super().__init__(f"The backup is damaged: {file} {how}. Use another copy.")
