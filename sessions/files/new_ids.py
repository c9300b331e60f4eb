"""An import's own ids, so that a file can come in twice, or to the server that it left."""

from typing import Any

from characters.ids import new_id
from rules import Refusal


class NewIds(dict[str, str]):
    """By the file's."""

    def add(self, old: str) -> None:
        if old in self:
            raise Refusal("Its id is used twice.")
        self[old] = new_id()

    def throughout(self, value: Any) -> Any:
        """A JSON value with its ids replaced, be they values or keys."""
        if isinstance(value, str):
            return self.get(value, value)
        if isinstance(value, list):
            return [self.throughout(item) for item in value]
        if isinstance(value, dict):
            return {self.get(key, key): self.throughout(item) for key, item in value.items()}
        return value

    def as_readers(self, keys: list[str]) -> str:
        return f"|{'|'.join(self.throughout(keys))}|"
