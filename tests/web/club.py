"""A group to test with, by its screens without JavaScript, and by the API."""

import uuid

from tests.support import hearts, nazareen

NIGHT = nazareen("Cat collects QD\ntally: Ann 5, Ben 3, Cat 0, Dan 2")
OWED = {"Ann": -8, "Ben": -6, "Cat": 19, "Dan": -5}
MATCH = hearts("scores: Ann 15, Ben 6, Cat 4, Dan 1", "target=10")


class Club:
    def __init__(self, visitor, *records, name="Fridays"):
        self.visitor, self.client = visitor, visitor.client
        self.made = self.client.post("/api/groups", json={"name": name}).json
        self.api, self.at = f"/api/groups/{self.made['key']}", f"/g/{self.made['key']}"
        self.client.get(self.at)  # This puts the group's scoring link on the phone's list.
        self.tables = [self.add(record).json for record in records]

    def add(self, record):
        return self.client.post(f"{self.api}/tables", data=record)

    def get(self, query=""):
        return self.client.get(self.api + query).json

    def pay(self, payer, payee, coins, **more):
        body = {"id": uuid.uuid4().hex, "version": self.get()["version"], "coins": coins}
        return self.client.post(
            f"{self.api}/payments", json=body | {"from": payer, "to": payee} | more
        )

    def enter(self, table, text):
        url = f"/api/tables/{self.tables[table]['key']}"
        body = {
            "id": uuid.uuid4().hex,
            "version": self.client.get(url).json["version"],
            "text": text,
        }
        return self.client.post(f"{url}/entries", json=body)

    def settle_for(self, parent, *children):
        version = self.get()["version"]
        form = {"do": "settle-for", "version": version, "by": parent, "who": [*children]}
        self.visitor.post(self.at + "/settle", form)

    def set_coin(self, coin):
        self.visitor.agree(self.press("/settings", "Save the value", coin=coin))

    def page(self, screen=""):
        return self.visitor.get(self.at + screen)

    def press(self, screen, label, form=None, **filled):
        page = self.page(screen) if isinstance(screen, str) else screen
        return self.visitor.press(page, label, form, **filled)
