"""What the first release showed is on the table, and what it had put away stays hidden. All can be searched."""

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps

from sessions.journal.folding import fold
from sessions.library import wikilinks


def index(apps: StateApps, editor: BaseDatabaseSchemaEditor) -> None:
    props, links = apps.get_model("play", "Prop").objects, apps.get_model("play", "Link").objects
    for key in list(props.values_list("id", flat=True)):
        prop = props.get(id=key)
        prop.laid_for = prop.readers if prop.readers != "|gm|" or prop.kind == "clock" else ""
        prop.folded_title = fold(prop.title)
        prop.folded_text, prop.folded_gm_text = (
            fold(wikilinks.as_words(text).replace("*", "")) for text in (prop.text, prop.gm_text)
        )
        prop.save()
        for gm_side, text in ((False, prop.text), (True, prop.gm_text)):
            for name, bare_name in {(fold(each.name), fold(each.bare_name)) for each in wikilinks.find(text)}:
                links.create(
                    campaign_id=prop.campaign_id, source=prop, gm_side=gm_side, name=name, bare_name=bare_name
                )
    for link in list(links.all()):
        link.target = props.filter(campaign=link.campaign_id, folded_title=link.name).first()
        link.save()


class Migration(migrations.Migration):
    dependencies = [("play", "0005_library")]
    operations = [migrations.RunPython(index, migrations.RunPython.noop)]
