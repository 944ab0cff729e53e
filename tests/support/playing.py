"""What the Gominolas tests do over and over."""

from bs4 import BeautifulSoup


def vitals(gm, character):
    return gm.master.get(f"/characters/{character}/vitals")


def state(gm, character, resource, amount):
    return gm.master.post(f"/characters/{character}/recounts", resource=resource, amount=amount)


def seen(person, entry):
    return person.get(f"/entries/{entry}")


def soup(person, path):
    answer = person.browser.get(path, follow=True)
    assert answer.status_code == 200, path
    return BeautifulSoup(answer.content, "html.parser")


def text(person, path, part="main"):
    return " ".join(soup(person, path).select_one(part).text.split())


def book(gm, person):
    return person.call("GET", f"/games/{gm.game}/book").getvalue().decode()


def send(person, path, **fields):
    """Send a form, and give the address that it leads to."""
    answer = person.browser.post(path, fields)
    assert answer.status_code == 303, BeautifulSoup(answer.content, "html.parser").select(".problem, [data-problem]")
    return answer["Location"]
