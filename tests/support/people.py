"""What the tests of accounts, seats and erasing share."""

import re

from django.db import connection
from django.test import Client

from potra.table.models import Account
from tests.support.tables import Person, answered, call

PASSWORD = "tebeos a medianoche"


def as_host(person):
    Account.objects.filter(pk=person.account.pk).update(is_host=True)
    return person


def link_in(response):
    return re.search(r'value="http://[^/"]+(/(?:link|i)/[^"]+)"', response.content.decode())[1]


def signed_in(browser):
    return browser.get("/account").status_code == 200


def signs_in(login, password):
    browser = Client()
    browser.post("/sign-in", {"login": login, "password": password})
    return signed_in(browser)


def join(table, role, name):
    code = table.master.post(f"/games/{table.game}/invites", role=role)["code"]
    return Person(answered(call("POST", f"/invites/{code}/accept", {"name": name}))["token"])


def seat_of(table, person):
    return next(each for each in person.get(f"/games/{table.game}/seats")["seats"] if each["yours"])


def database():
    """Every row of every table, as text in lower case."""
    with connection.cursor() as cursor:
        found = {}
        for table in connection.introspection.table_names(cursor):
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            found[table] = [
                repr([bytes(each) if isinstance(each, memoryview) else each for each in row]).lower()
                for row in cursor.fetchall()
            ]
    return found


def holding(*words):
    """Each table that holds one of the words, with the word."""
    return {
        (table, word)
        for table, rows in database().items()
        for word in words
        if any(word.lower() in row for row in rows)
    }
