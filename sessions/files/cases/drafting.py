"""A vault's notes as a case and its props, none of which is saved yet."""

from collections.abc import Callable
from functools import partial

from characters.games import game_named
from rules import Refusal
from sessions.files.cases import notes, references
from sessions.files.cases.notes import CASE, Note
from sessions.files.cases.references import Index
from sessions.files.cases.vaults import File, Vault
from sessions.journal.folding import fold
from sessions.library import saving, wikilinks
from sessions.models import Campaign, Case, Prop


class Draft:
    def __init__(self, vault: Vault, campaign: Campaign) -> None:
        self._vault, self._campaign = vault, campaign
        self._pictures = Index((file.path, file) for file in vault.pictures)
        self.notes: list[Note] = []

    def read(self, file: File) -> None:
        try:
            self.notes.append(Note(file, self._vault, game_named(self._campaign.game)))
        except Refusal as refusal:
            self._vault.skip(file.path, str(refusal))

    def case(self, name: str) -> Case:
        """Once all are read. The first note of the kind `case` gives its title, set-up and briefing."""
        if not self.notes:
            why = "".join(f" {each.name}: {each.reason}" for each in self._vault.skipped[:3])
            raise Refusal(f"That zip holds no Markdown note that can be read.{why}")
        self.notes.sort(key=lambda note: (note.kind != CASE, note.order is None, note.order or 0))
        self._index = Index((note.file.path, note) for note in self.notes)
        self._named = {fold(alias): note for note in reversed(self.notes) for alias in note.prop.aliases}
        self._named |= {fold(note.prop.title): note for note in reversed(self.notes)}
        folder = self._vault.wrapper.rstrip("/").rpartition("/")[2]
        case = Case(campaign=self._campaign, title=notes.as_title(name or folder or "Imported case"))
        first, *others = self.notes
        for note in others:
            if note.kind == CASE:
                note.keep(note.prop.details)
                note.prop.kind, note.prop.details = Prop.Kind.NOTE, {}
                note.remark("Another note is the case, so this is a plain one.")
        if first.kind == CASE:
            self._describe(case, first)
        return case

    def _describe(self, case: Case, note: Note) -> None:
        prop = note.prop
        case.title, case.extra = prop.title, prop.extra
        case.setup = saving.checked_setup(self._campaign, prop.details)
        prop.kind, prop.details, prop.extra = Prop.Kind.HANDOUT, {}, {}
        if not (prop.text or prop.gm_text or note.cover):
            self.notes.remove(note)
        briefing = self._note(note, note.briefing) if note.briefing else note
        case.briefing_id = briefing.prop.id if briefing and briefing in self.notes else None

    def _note(self, source: Note, name: str) -> Note | None:
        return self._index.find(name, source.file.path) or self._named.get(fold(name.partition("#")[0]))

    def _rewritten(self, note: Note, picture: Callable[[str], str | None]) -> list[str]:
        return [
            references.in_our_forms(side, picture, lambda name: bool(self._note(note, name)))
            for side in (note.prop.text, note.prop.gm_text)
        ]

    def _picture(self, note: Note, name: str) -> File | None:
        if references.is_elsewhere(name):
            note.remark(f"Its picture at {name[:200]} is outside the vault, and is never fetched.")
        elif file := self._pictures.find(name, note.file.path):
            return file
        else:
            note.remark(f"It shows “{name[:200]}”, which is not among the zip's pictures.")
        return None

    def pictures(self) -> list[File]:
        """Those that some note shows."""
        shown: set[File | None] = set()

        def notice(note: Note, name: str) -> None:
            shown.add(self._picture(note, name))

        for note in self.notes:
            self._rewritten(note, partial(notice, note))
            if note.cover:
                notice(note, note.cover)
        for file in set(self._vault.pictures) - shown:
            self._vault.skip(file.path, "No note shows this picture.")
        return [file for file in self._vault.pictures if file in shown]

    def finish(self, images: dict[str, str]) -> list[Prop]:
        """`images` are the ids of the pictures that have been stored, by path."""

        def image(note: Note, name: str) -> str | None:
            file = self._picture(note, name)
            return images.get(file.path) if file else None

        finished = []
        for note in self.notes:
            prop = note.prop
            prop.text, prop.gm_text = self._rewritten(note, partial(image, note))
            prop.image_id = image(note, note.cover) if note.cover else None
            if note.cover and not prop.image_id:
                note.keep({"image": note.cover})
            try:
                notes.check_length(prop.text, prop.gm_text)
                saving.check(self._campaign, prop)
                finished.append(note)
            except Refusal as refusal:
                note.remark(str(refusal))
        self.notes = finished
        return [note.prop for note in finished]

    def pins(self) -> dict[str, dict[str, str]]:
        """What each prop's links mean within the vault, where two notes may have one name."""
        kept = set(self.notes)
        return {
            note.prop.id: {
                written.name: target.prop.id
                for side in (note.prop.text, note.prop.gm_text)
                for written in wikilinks.find(side)
                if (target := self._note(note, written.name)) and target in kept
            }
            for note in self.notes
        }
