from potra.table.fanhunter import budgets
from potra.table.play import invitations


def play(g):
    from tests.guard.games import typed

    invitations.invite_group(g.master.caller, g.game, 3)
    if g.system == "fanhunter":
        budgets.set_budget(g.master.caller, g.game, skills=["Sigilo", typed("Nadar")], pupas=20)
