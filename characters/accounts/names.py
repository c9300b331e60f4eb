from django.dispatch import Signal

from characters.models import Person

renamed = Signal()
"""With the `person`, and what their name `was`."""


def rename(person: Person, name: str) -> None:
    was, person.name = person.name, name
    if was != name:
        Person.objects.filter(pk=person.pk).update(name=name)
        renamed.send(Person, person=person, was=was)
