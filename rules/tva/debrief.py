"""Ending a dive, and the choices that it earns."""

from rules.contract import Action
from rules.play import Audience
from rules.refusals import Refusal
from rules.tva import careers, missions, verdicts
from rules.tva.deeds import Deed
from rules.tva.reckoning import Account, Reckoning, Report, reckon
from rules.tva.scene import TvaPlay, between_dives, divers
from rules.tva.techniques import Technique
from rules.tva.words import Area, Retirement
from rules.wording import counted, listed


class Debrief(Report, Action):
    """End the dive: pay every award, reveal Static and age the team."""

    action = "tva.debrief"
    gm_only = True
    milestone = True
    rests_on = ("dive", "sums")

    def preview(self, play: TvaPlay) -> Reckoning:
        for agent, diver in divers(play):
            verdicts.give_up(play, agent, diver)
        return reckon(play, self)

    def apply(self, play: TvaPlay) -> None:
        reckoning = self.preview(play)
        missions.put_away(play)
        for account in reckoning.accounts:
            _settle(play, account, reckoning.title)
        play.scene.dive = None
        gains = " ".join(
            f"{each.name}: +{each.cp} CP, +{each.xp} XP.{_deeds(each)}" for each in reckoning.accounts
        )
        play.tell(
            Audience.TABLE,
            self.action,
            f"Debrief of {reckoning.title}: {'completed' if self.completed else 'not completed'}, "
            f"at Static {reckoning.static}. Everyone ages {counted(reckoning.months, 'month')}. {gains}".strip(),
            title=reckoning.title,
            completed=self.completed,
            static=reckoning.static,
            team_cp=reckoning.team_cp,
            months=reckoning.months,
            months_worked_out=reckoning.months_worked_out,
            capped=reckoning.capped,
            accounts=[_facts(account) for account in reckoning.accounts],
        )
        for account in reckoning.accounts:
            if account.must_retire:
                careers.retire(play, play.character(account.id), Retirement.YELLOW)


def _settle(play: TvaPlay, account: Account, title: str) -> None:
    agent = play.character(account.id)
    for award in account.awards:
        play.award(agent, award.currency, award.amount, f"{award.reason.label}: {title}")
    sheet = agent.sheet
    sheet.dive = None
    sheet.dives += 1
    sheet.age_months = account.age_months
    sheet.talents_to_choose += account.bonus_talent
    sheet.techniques_to_choose += account.new_technique


def _deeds(account: Account) -> str:
    deeds = {"Processed": account.hostiles, "Found": account.findings}
    return "".join(
        f" {verb} {listed(f'“{name}”' for name in names)}." for verb, names in deeds.items() if names
    )


def _facts(account: Account) -> dict[str, object]:
    return {
        "character": account.id,
        "name": account.name,
        "standing": account.standing,
        "cp": account.cp,
        "xp": account.xp,
        "age_before": account.age_before,
        "age": account.age,
        "bonus_talent": account.bonus_talent,
        "new_technique": account.new_technique,
        "hostiles": account.hostiles,
        "findings": account.findings,
        "awards": [
            {
                "reason": award.reason,
                "label": award.reason.label,
                "currency": award.currency,
                "amount": award.amount,
                "working": award.working if award.override is None else "the GM's figure",
            }
            for award in account.awards
            if award.amount
        ],
    }


class ChooseTalent(Deed):
    """Take the bonus Talent earned on a dive."""

    action = "tva.choose_talent"

    talent: Area

    def do(self, play: TvaPlay) -> None:
        agent = play.actor
        sheet = between_dives(agent)
        if not sheet.talents_to_choose:
            raise Refusal(f"{agent.name} has no bonus Talent to choose.")
        if self.talent in sheet.talents:
            raise Refusal(f"{agent.name} already has {self.talent.label}.", field="talent")
        sheet.talents_to_choose -= 1
        sheet.talents.append(self.talent)
        text = f"{agent.name} gains the {self.talent.label} Talent."
        play.tell(Audience.TABLE, self.action, text, agent, talent=self.talent)
        careers.promote_on_merit(play, agent)


class ChooseTechnique(Deed):
    """Take the technique earned by completing a dive."""

    action = "tva.choose_technique"

    technique: Technique

    def do(self, play: TvaPlay) -> None:
        agent = play.actor
        sheet = between_dives(agent)
        if not sheet.techniques_to_choose:
            raise Refusal(f"{agent.name} has no new technique to choose.")
        if self.technique not in sheet.syllabus:
            raise Refusal(
                f"Choose a technique that {sheet.mentor.name} teaches and {agent.name} doesn't have.",
                field="technique",
            )
        sheet.techniques_to_choose -= 1
        sheet.techniques.append(self.technique)
        text = f"{agent.name} learns {self.technique.label} from {sheet.mentor.name}."
        play.tell(Audience.TABLE, self.action, text, agent, technique=self.technique)
