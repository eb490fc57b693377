from datetime import date

from playwright.sync_api import expect

from tests.sheets.layouts import as_workbook
from tests.support import FOUR


def test_from_a_workbook_with_a_slip_to_the_seasons_standings(phone, tmp_path):
    game = [[25, 1, 0, 0], [20, 1, 2, 3], [25, 0, 1, 0], [20, 3, 2, 1], [13, 12, 1, 0]]
    rows = [["Date", *FOUR], *([date(2025, 12, 26), *hand] for hand in game)]
    rows += [[date(2026, 1, 2), *hand[::-1]] for hand in [*game[:4], [13, 12, 7, 0]]]
    (file := tmp_path / "Christmas.xlsx").write_bytes(as_workbook(Snacks=[["Ann"]], Hearts=rows))
    page = phone.open("/import").page
    page.set_input_files("[type=file]", file)
    phone.press("Read it")
    expect(page.locator("fieldset.foul")).to_contain_text("At row 11 of “Hearts”")
    page.locator("fieldset.foul").get_by_label("Ben").fill("1")
    phone.press("Add 2 games")
    expect(page.locator("main")).to_contain_text("Added 2 games")
    phone.follow("See the standings")
    expect(page.locator(".ranked tbody tr")).to_have_text(
        ["1 Ann 250%2.51", "1 Dan 250%2.51", "3 Ben 20%2.50", "3 Cat 20%2.50"]
    )
    phone.follow("Back")
    expect(page.locator("h1")).to_have_text("Christmas")
    expect(page.locator("main")).to_contain_text("26 December 2025 Dan won the night")
