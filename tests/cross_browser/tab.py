"""A player's hands and eyes on a page, through Selenium."""

from django.conf import settings
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By

from tests.browser.game.game_page import CENTRE, MARKS, QUARTERS
from tests.factories import client_for
from tests.support.waiting import wait_until

TIMEOUT_S = 60
PAGE_WITHOUT_SCRIPTS = "/robots.txt"
# Selenium can run this only once a page has loaded. The storage outlasts the page.
NOTE_ERRORS = """
let note = (text) => sessionStorage.setItem(`error: ${text}`, "");
// Leaving a page rejects the imports that are under way.
addEventListener("beforeunload", () => (note = () => {}));
addEventListener("error", (event) => note(`${event.message} at ${event.filename}:${event.lineno}`));
addEventListener("unhandledrejection", (event) => note(event.reason));
addEventListener("securitypolicyviolation", (event) => note(`CSP blocked ${event.blockedURI}`));
"""
NOTED_ERRORS = "return Object.keys(sessionStorage).filter((key) => key.startsWith('error: '))"
TEXTS = """
return [...document.querySelectorAll(arguments[0])]
  .filter((element) => element.checkVisibility())
  .map((element) => element.textContent);
"""
CELLS = """
return [...document.querySelectorAll("[role=row]")].map((row) =>
  [...row.querySelectorAll("[role=gridcell]")].map((cell) => ({
    label: cell.ariaLabel,
    ...cell.getBoundingClientRect().toJSON(),
  })),
);
"""


class Tab:
    def __init__(self, driver, site):
        self.driver, self.site = driver, site

    def sign_in(self, player):
        cookie = client_for(player).cookies[settings.SESSION_COOKIE_NAME]
        self.open(PAGE_WITHOUT_SCRIPTS)
        self.driver.add_cookie({"name": cookie.key, "value": cookie.value, "path": "/"})

    def open(self, path):
        self.driver.get(self.site + path)
        self.driver.execute_script(NOTE_ERRORS)

    def reload(self):
        self.driver.refresh()
        self.driver.execute_script(NOTE_ERRORS)

    def errors(self):
        """Uncaught errors and CSP violations since the tab's first page had loaded."""
        return self.driver.execute_script(NOTED_ERRORS)

    def close(self):
        """Ends the page's requests and sockets, and leaves no game for the next test."""
        self.open(PAGE_WITHOUT_SCRIPTS)
        self.driver.execute_script("localStorage.clear(); sessionStorage.clear()")
        self.driver.delete_all_cookies()

    def click(self, selector):
        self.expect_text(selector, "")
        self.driver.find_element(By.CSS_SELECTOR, selector).click()

    def click_cell(self, row, col, within=CENTRE):
        self._click_in([(row, col, within)])

    def place(self, changes):
        self._click_in([(row, col, QUARTERS.get(mark, CENTRE)) for row, col, mark in changes])

    def press(self, *keys, holding=None):
        actions = ActionChains(self.driver)
        if holding:
            actions.key_down(holding).send_keys(*keys).key_up(holding)
        else:
            actions.send_keys(*keys)
        actions.perform()

    def expect_text(self, selector, text):
        """Waits until an element that matches is on show and holds the text."""

        def texts():
            return self.driver.execute_script(TEXTS, selector)

        self._wait(lambda: any(text in each for each in texts()), texts)

    def expect_marks(self, changes):
        """Waits until the board has these marks and no others."""
        wanted = {(row, col): mark for row, col, mark in changes}
        self._wait(lambda: self._marks() == wanted, self._marks)

    def expect_clues(self, wanted):
        self._wait(lambda: self._clues() == wanted, self._clues)

    def _marks(self):
        names = self._names().items()
        return {cell: MARKS[name] for cell, name in names if MARKS.get(name, ".") != "."}

    def _clues(self):
        return {cell: name for cell, name in self._names().items() if name.startswith("clue")}

    def _names(self):
        """What a screen reader says first of each cell."""
        return {
            (row, col): cell["label"].split(",")[0]
            for row, cells in enumerate(self._cells())
            for col, cell in enumerate(cells)
        }

    def _cells(self):
        self.expect_text("[role=grid]", "")
        return self.driver.execute_script(CELLS)

    def _click_in(self, places):
        cells, actions = self._cells(), ActionChains(self.driver, duration=0)
        mouse = actions.w3c_actions.pointer_action
        for row, col, (across, down) in places:
            box = cells[row][col]
            x, y = box["x"] + box["width"] * across, box["y"] + box["height"] * down
            mouse.move_to_location(x, y).click()
        actions.perform()

    def _wait(self, condition, found):
        wait_until(condition, TIMEOUT_S, lambda: f"{self.driver.name} shows {found()}.")
