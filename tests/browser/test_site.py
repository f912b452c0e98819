from playwright.sync_api import expect


def test_a_member_signs_in_on_a_phone(visit, inspect, person):
    caesar = person("caesar")
    caesar.set_password("veni vidi vici")
    caesar.save()
    page = visit("/accounts/login/")
    inspect(page, "sign-in")

    page.locator("[name=login]").fill("Caesar")
    page.get_by_label("Password").fill("veni vidi vici")
    page.get_by_role("button", name="Sign in").click()
    page.get_by_role("button", name="Menu").click()

    expect(page.get_by_role("navigation", name="Site")).to_contain_text("caesar")
