from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.factories import make_player, sign_in


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.press("Enter")


def test_a_pupil_joins_loses_their_phone_and_gets_their_seat_back(page, new_visitor, server_url):
    sign_in(page, server_url, make_player())
    page.goto("/clubs/")
    page.get_by_label("Club name").fill("5年B組")
    press(page, "Create")
    invite = page.get_by_role("textbox", name="Invite link").input_value()

    phone = new_visitor(phone=True)
    phone.goto(invite)
    phone.get_by_label("Your name").fill("נועה\u202e")
    press(phone, "Join the club")
    expect(phone.get_by_role("alert")).to_contain_text("U+202E")
    phone.get_by_label("Your name").fill("נועה")
    press(phone, "Join the club")
    expect(phone.get_by_role("heading", level=1)).to_have_text("5年B組")

    namesake = new_visitor(phone=True)
    namesake.goto(invite)
    namesake.get_by_label("Your name").fill("נועה")
    press(namesake, "Join the club")
    expect(namesake.get_by_role("alert")).to_contain_text("seat link")
    expect(namesake.get_by_label("I am someone else")).to_be_visible()

    page.get_by_role("link", name="Members").click()
    page.get_by_role("link", name="נועה").click()
    press(page, "Make a seat link")
    seat_link = page.get_by_role("textbox", name="Seat link").input_value()
    assert_accessible(page)
    phone.context.clear_cookies()
    phone.goto(seat_link)
    press(phone, "Take my seat")
    phone.get_by_role("link", name="Members").press("Enter")
    expect(phone.get_by_role("listitem").last).to_have_text("נועה (you)")

    press(page, "Remove")
    press(page, "Remove")
    expect(page.get_by_role("heading", name="1 member")).to_be_visible()
    assert phone.reload().status == 404

    phone.goto("/settings/")
    phone.get_by_label("Display name").fill(" Noa  L ")
    press(phone, "Save")
    expect(phone.get_by_text("Your name is saved.")).to_be_visible()
    expect(phone.get_by_label("Display name")).to_have_value("Noa L")
