from tests.support.waiting import wait_until


def test_a_page_that_breaks_the_content_security_policy_is_noticed(phone, page_errors, db):
    phone.goto("/admin/login/")
    phone.evaluate("document.body.setAttribute('style', 'color: red')")

    wait_until(lambda: phone.title() and page_errors)

    assert "CSP style-src" in str(page_errors.pop())
