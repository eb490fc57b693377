"""A club night, on the organiser's phone, two players' phones and a big screen."""

import json

from playwright.sync_api import expect

NAMES = "Ada Bo Cleo Dev Elsa Femi Gus Hana Ivo Jun Kit Lena Max Nell".split()


def test_fourteen_people_play_two_rounds_with_a_latecomer_and_a_correction(server, new_phone):
    key = json.loads(server.request("POST", "/api/groups", '{"name": "Club"}')[1])["key"]

    def seated(number):
        tables = json.loads(server.request("GET", f"/api/groups/{key}")[1])["tables"]
        keys = [table["url"].rpartition("/")[2] for table in tables if table["round"] == number]
        return {each: server.summary(each)["players"] for each in keys}

    def play(table, players, points=(1, 2, 3, 20, 0)):
        server.enter(table, "scores: " + ", ".join(map("{} {}".format, players, points)))

    organiser = new_phone().open(f"/g/{key}/new")
    for number, name in enumerate(NAMES[:10]):
        organiser.page.fill(f'[name="new-{number}"]', name)
    organiser.page.fill('[name="more"]', "\n".join(NAMES[10:]))
    organiser.unfold("House rules for Hearts")
    organiser.page.fill('[name="hearts-hands"]', "2")
    organiser.press("Draw tables for 14 Hearts")
    seats = organiser.page.locator(".draw bdi")
    expect(seats).to_have_count(14)
    drawn = seats.all_text_contents()
    for seat in (0, 13):
        organiser.tap(seats.nth(seat).locator("xpath=ancestor::button"))
    organiser.press("Start round 1")
    (one, at_one), (two, at_two), (three, at_three) = seated(1).items()
    assert at_one + at_two + at_three == [drawn[13], *drawn[1:13], drawn[0]]

    # One phone scans table 3's code. Another has only the link to watch, and finds its name.
    hall = new_phone(width=1280, height=720)
    watched = organiser.page.get_by_role("link", name="Big screen").get_attribute("href")
    hall.open(watched)
    scorer, watcher = new_phone().open(f"/t/{three}"), new_phone().open(watched.removesuffix("/tv"))
    watcher.follow(at_two[0])
    expect(watcher.page.locator("h1")).to_contain_text("watching")
    for _ in range(2):
        scorer.save(0, 1, 5)
        play(one, at_one)
    play(two, at_two, (20, 0, 1, 2, 3))
    expect(hall.page.locator("h1")).to_contain_text("2 of 3 tables finished")
    expect(hall.page.locator(".ladder li")).to_have_count(14)

    organiser.follow("Next round")
    organiser.page.fill('[name="new-0"]', "Omar")
    organiser.tap(f'[name="here-{at_one[0]}"]')
    organiser.choose("draw", "ranked")
    organiser.press("Hearts")
    organiser.press("Start round 2")
    expect(organiser.page.locator("#asked")).to_have_text("1 table has not finished.")
    organiser.press("Finish it now", "#answer")
    expect(hall.page.locator(".room")).to_contain_text("Omar")
    tables = seated(2)
    (top, at_top), _, (last, at_last) = tables.items()
    assert {at_one[4], at_two[1], at_three[0]} <= {*at_top}
    assert "Omar" in at_last

    scorer.follow("Next table")
    scorer.follow(at_three[0])
    watcher.follow("Go to it")
    expect(scorer.page.locator(".news")).to_contain_text("Table 1.")
    assert scorer.key == top
    expect(watcher.page.locator(".tile.me")).to_contain_text(at_two[0])
    expect(watcher.page.locator(".panel")).to_have_count(0)
    for table, players in tables.items():
        for _ in range(2):
            points = [20, 1, 2, 3, 0][: len(players)]
            play(table, sorted(players, key=lambda name: name == at_three[0]), points)
    expect(hall.page.locator("h1")).to_contain_text(f"{at_three[0]} leads")

    # Round 1 is corrected: the leader had taken the queen in its last hand.
    scorer.open(f"/t/{three}/hands/2")
    scorer.keys("@0", 20, "@3", 0)
    scorer.press("Save")
    assert server.summary(three)["winners"] == [at_three[1]]
    organiser.follow("Ranking")
    row = organiser.page.locator("#ranking tr", has_text=at_three[0])
    expect(row.locator("td").first).to_have_text("1")

    organiser.press("Finish the night")
    organiser.press("Finish the night", "#answer")
    expect(hall.page.locator("h1")).to_contain_text("the night")
    expect(organiser.page.locator("#ranking tbody tr")).to_have_count(15)
    expect(organiser.page.get_by_role("button", name="Share")).to_have_count(1)
    assert server.summary(last)["finished"]
