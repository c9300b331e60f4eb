"""A table with a vault's worth of props, beside one with a few."""

import asyncio
import os
import subprocess
import sys
from random import Random
from statistics import median
from time import perf_counter

import httpx

from tests.benchmarks.load import open_loop, seated
from tests.benchmarks.scenarios import TODAY
from tests.benchmarks.stacks import Pulsetable, Seeded

WORDS = ["the", "porter", "signal", "night", "train", "ledger", "harbour", "smoke", "ticket", "stranger"]


def library(seconds):
    few, many = (dict(_with_props(count, seconds / 6)) for count in (30, 3000))
    for figure in many:
        yield f"{figure}, 30 props, ms", TODAY, few[figure]
        yield f"{figure}, 3,000 props, ms", TODAY, many[figure]


def _with_props(count, seconds):
    data = Seeded(TODAY, 1, 0, 0)
    (table,) = data.tables
    environment = os.environ | data.environment | {"PULSETABLE_DATA": data.folder.name}
    filling = [sys.executable, "-m", "tests.benchmarks.library", table["id"], str(count)]
    gm_token = subprocess.check_output(filling, env=environment, text=True).strip()

    async def roll(stack):
        async with seated(stack, data.tables) as (live, results):
            await open_loop(live, seconds, every=0.1)
        return results.percentile(0.5)

    def timed(client, path):
        times = []
        for _ in range(15):
            start = perf_counter()
            client.get(path).raise_for_status()
            times.append(1000 * (perf_counter() - start))
        return median(times)

    with Pulsetable(data) as stack:
        campaign = f"/campaigns/{table['id']}"
        for who, cookie, token in zip(
            ("GM", "player"), table["cookies"], (gm_token, table["token"]), strict=False
        ):
            headers = {"Cookie": f"pulsetable_session={cookie}", "Authorization": f"Bearer {token}"}
            client = httpx.Client(base_url=stack.server.url, headers=headers, trust_env=False)
            yield f"a {who} opens the table", timed(client, f"{campaign}/")
            for finds, word in (("nothing", "zeppelin"), ("everything", "porter")):
                yield f"a {who}'s search finds {finds}", timed(client, f"/api/v1{campaign}/library?q={word}")
        yield "rolling", asyncio.run(roll(stack))


def _fill(campaign_id, count):
    """Known cards, of about 2,000 characters and a GM's side of 500, with links. Returns a token for the GM."""
    from characters.models import Token
    from sessions.commands.submit import locked
    from sessions.library import saving
    from sessions.models import Prop

    random = Random(1)

    def prose(words):
        return f"{' '.join(random.choices(WORDS, k=words))} [[Person {random.randrange(count)}]]"

    with locked(campaign_id) as campaign:
        cards = [
            Prop(kind="card", readers="|table|", title=f"Person {number}", text=prose(300), gm_text=prose(75))
            for number in range(count)
        ]
        saving.add_many(campaign, cards)
        campaign.note_props_changed()
        return Token.objects.issue(campaign.seats.get(role="gm").person)


if __name__ == "__main__":
    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    print(_fill(sys.argv[1], int(sys.argv[2])))
