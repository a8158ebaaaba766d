"""Every game is played once in the oldest supported Firefox, which Playwright cannot drive."""

import pytest
from selenium.common import NoSuchElementException, StaleElementReferenceException
from selenium.webdriver import ActionChains, Firefox, FirefoxOptions, FirefoxService, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from puzzlehall.blanks.course.lessons import course
from scripts import install_old_firefox as old
from tests.algeble.support import entry_for
from tests.conftest import require
from tests.processes import newest_puzzle

PATIENCE = 60  # seconds. It only ends a hang.
QUIET = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,  # the hall is reached by its number, and nothing else at all
    "network.proxy.type": 0,
    "toolkit.telemetry.enabled": False,
}
# Firefox's own console has every page's errors, with those from before a page had loaded.
TAKE_ERRORS = """
    const messages = Services.console.getMessageArray();
    Services.console.reset();
    return messages
        .filter((each) => each instanceof Ci.nsIScriptError && each.logLevel === each.error)
        .filter((each) => each.sourceName.startsWith(arguments[0]))
        .map((each) => each.message);
"""


class Player:
    """Drives the browser, and waits for each thing to show."""

    def __init__(self, driver, url):
        self.driver, self.url = driver, url

    def until(self, condition):
        passing = (NoSuchElementException, StaleElementReferenceException)
        return WebDriverWait(self.driver, PATIENCE, 0.05, passing).until(lambda _: condition())

    def visit(self, path):
        self.driver.get(self.url + path)

    def shown(self, selector, text="", by=By.CSS_SELECTOR):
        found = self.driver.find_elements(by, selector)
        return [each for each in found if each.is_displayed() and text in each.text]

    def see(self, selector, text=""):
        return self.until(lambda: self.shown(selector, text))[0]

    def press(self, name):
        path = f'//button[starts-with(normalize-space(), "{name}")]'
        self.until(lambda: self.shown(path, by=By.XPATH))[0].click()

    def type(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def take_errors(self):
        with self.driver.context(self.driver.CONTEXT_CHROME):
            return self.driver.execute_script(TAKE_ERRORS, self.url)


@pytest.fixture(scope="module")
def firefox():
    require(old.is_installed(), f"Firefox {old.VERSION} (python -m scripts.install_old_firefox)")
    options = FirefoxOptions()
    options.binary_location = str(old.FIREFOX)
    options.add_argument("--headless")
    for name, value in QUIET.items():
        options.set_preference(name, value)
    # Given a driver, Selenium never runs its manager, which downloads and sends statistics.
    with Firefox(options, FirefoxService(str(old.DRIVER))) as driver:
        assert driver.capabilities["browserVersion"].startswith(f"{old.VERSION}.")
        yield driver


@pytest.fixture
def player(firefox, server):
    """A script error fails the test."""
    player = Player(firefox, server.url)
    yield player
    assert player.take_errors() == []


def test_a_script_error_is_noticed(player):
    player.visit("squigby/")
    player.driver.execute_script("document.querySelector('#odds').remove()")
    player.press("Another")
    assert "the page lacks #odds" in player.until(player.take_errors)[0]
    player.visit("")
    player.take_errors()


def test_algeble(player, server):
    player.visit("")
    player.press("Play Algeble")
    player.see(".scripted")
    assert not player.shown("dialog, .outdated")
    puzzle = newest_puzzle(server.home)
    for close in (
        lambda: player.press("Close"),
        lambda: player.type(Keys.ESCAPE),
        lambda: ActionChains(player.driver).move_to_element(player.see(".brand")).click().perform(),
    ):
        player.press("Help")
        player.see("dialog", "How to play")
        close()
        player.until(lambda: not player.shown("dialog"))
    player.see(".entry .tile").click()
    player.type(entry_for(puzzle["targets"][0]), Keys.ENTER)
    player.see("#progress", "Round 2")
    player.press("Guess the result")
    player.press("Start guessing")
    player.see("[data-phase=guesses]")
    player.type(str(puzzle["result"]), Keys.ENTER)
    player.see("#verdict", "You won!")


def test_equation(player, server):
    player.visit("equation/")
    player.press("Play")
    player.see(".scripted")
    player.type(newest_puzzle(server.home)["secret"], Keys.ENTER)
    player.see("#verdict", "You found it!")


def test_junior(player, server):
    player.visit("junior/")
    player.press("Play")
    player.see(".scripted")
    puzzle = newest_puzzle(server.home)
    player.see("#pencil").click()
    player.type(puzzle["secret"], Keys.ENTER)
    player.see("#pencilled", f"makes {puzzle['result']}")
    player.press("Guess the result")
    player.press("Start guessing")
    player.see("[data-phase=guesses]")
    player.type(str(puzzle["result"]), Keys.ENTER)
    player.see("#verdict", "You won!")


def test_complete_the_expression(player, server):
    player.visit("blanks/?track=python")
    player.press("Basics")
    player.see("input.blank")
    [hidden] = newest_puzzle(server.home)["hidden"]
    player.press("Hint")
    player.see(".hints q")
    player.type(hidden["name"], Keys.ENTER)
    player.see("#verdict", "Right!")
    player.press("Keep going")
    player.see("input.blank")


def test_a_lesson(player):
    exercise = course("wolfram")[0].exercises[0]
    player.visit("")
    player.press("Learn Wolfram Language")
    player.press("Your turn")
    player.see(".bank button", exercise.answers[0]).click()
    player.press("Check")
    player.see("#verdict", "Right!")
    player.visit("learn/try/")
    player.see("textarea").clear()
    player.see("textarea").send_keys("print(6 * 7)")
    player.press("Run")
    player.see(".output", "42")


def test_lucky_divisor(player):
    player.visit("")
    player.press("Play Classic")
    player.see("#needs .cube")
    assert not player.shown("dialog")
    # Both are measured at once, since the panel above them is still being filled in.
    measure = "return [...arguments].map((each) => each.getBoundingClientRect().toJSON())"
    field, screen = player.driver.execute_script(
        measure, player.see("#field"), player.see(".screen")
    )
    assert field["height"] == pytest.approx(screen["height"], abs=1)
    assert field["width"] == pytest.approx(min(field["height"] * 2 / 3, screen["width"]), abs=1)
    steer_pause_and_end(player)


def test_factorise(player):
    player.visit("")
    player.press("Play Factorise")
    player.see("#coach", "Catch a prime that divides")
    steer_pause_and_end(player)


def test_calm_factorise(player, server):
    player.visit("divisor/")
    player.press("Play it calm")
    player.see("#round")
    [first], [second] = newest_puzzle(server.home)["numbers"][:2]
    for prime in (2, 3):
        while first % prime == 0:
            player.see("#round", f"Which prime divides {first}?")
            player.see(f"#prime-{prime}").click()
            first //= prime
    player.see("#round", f"Which prime divides {second}?")


def steer_pause_and_end(player):
    player.see("#go").click()
    player.type(Keys.ARROW_LEFT)
    # A game cannot be ended before its first tick, and it is saved every two seconds.
    saves = "return Object.values(localStorage).join()"
    player.until(lambda: "[[" in player.driver.execute_script(saves))
    player.press("Options")
    player.see("dialog", "Mute the sound")
    player.press("Close")
    player.press("End the game")
    player.press("Yes, end it")
    player.see("#ending form")


def test_the_squigbificator(player):
    player.visit("squigby/")
    player.see("#odds", "1 in")
    player.press("Another")
    assert not player.shown("#id_slots")
    player.see("#id_pattern").clear()
    player.see("#id_pattern").send_keys("[ab]c")
    player.see("#results .ranking", "bc")
