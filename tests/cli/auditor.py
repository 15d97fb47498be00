"""`rami audit`, run on documents that it first saves as files."""

import json
from dataclasses import dataclass, field

from click.testing import CliRunner

from service.cli.audit import audit
from tests.audit.bundles import as_text
from tests.audit.exports import KEYRING


@dataclass
class Audited:
    status: int
    text: str
    #: Standard error, which holds progress too when the machine is slow.
    remarks: str = field(compare=False)

    def __iter__(self):
        return iter((self.status, self.text))

    @property
    def last_line(self):
        return self.text.splitlines()[-1]

    @property
    def verdicts(self):
        return [json.loads(line) for line in self.text.splitlines()]


class Auditor:
    def __init__(self, folder, keys=None):
        self.folder, self._saved = folder, 0
        self._keys = self.save(keys or KEYRING.public_jwks())

    def save(self, content):
        """A list is a bundle's lines. The files are 0 for the keys, then 1, 2 and so on."""
        path, self._saved = self.folder / str(self._saved), self._saved + 1
        if isinstance(content, dict | list):
            content = as_text(content if isinstance(content, list) else [content])
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return str(path)

    def __call__(self, *contents, kept=(), options=(), input=None):
        arguments = [*map(self.save, contents), "--keys", self._keys, *map(str, options)]
        for checkpoint in kept:
            arguments += "--checkpoint", self.save(checkpoint)
        result = CliRunner().invoke(audit, arguments, input, catch_exceptions=False)
        text = result.stdout or result.stderr
        return Audited(result.exit_code, text.replace(f"{self.folder}/", ""), result.stderr)
