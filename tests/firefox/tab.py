"""What a user sees and does in Firefox. Each look waits for the page, never for a set time."""

import io

from marionette_driver import By, Wait, errors
from marionette_driver.keys import Keys
from PIL import Image

# In seconds. The first request of a run may wait for kernels to compile.
PATIENCE = 120


class Tab:
    def __init__(self, driver, downloads):
        self.driver, self._downloads = driver, downloads

    def open(self, address):
        self.driver.navigate(address)

    def wait_for(self, what, condition):
        redrawn = (errors.NoSuchElementException, errors.StaleElementException)
        wait = Wait(self.driver, PATIENCE, ignored_exceptions=redrawn)
        return wait.until(lambda _: condition(), message=f"waiting for {what}")

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def shown(self, selector, text=""):
        """The first element of that kind that can be seen and holds the text."""

        def found():
            fitting = (each for each in self.all(selector) if text in each.text)
            return next((each for each in fitting if each.is_displayed()), None)

        return self.wait_for(f"{selector} with {text!r}", found)

    def press(self, name):
        self.shown("button, summary", name).click()

    def type(self, selector, text):
        field = self.shown(selector)
        field.send_keys(Keys.CONTROL, "a")
        field.send_keys(text)

    def middle_of(self, element):
        script = "return arguments[0].getBoundingClientRect().toJSON()"
        box = self.driver.execute_script(script, [element])
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def on_board(self, x, y):
        """Where a point of the puzzle's board, counted in cells, is in the window."""
        script = """return new DOMPoint(...arguments)
            .matrixTransform(document.querySelector("#board").getScreenCTM()).toJSON()"""
        point = self.driver.execute_script(script, [x, y])
        return point["x"], point["y"]

    def drag(self, start, end, pointer="mouse"):
        hand = self.driver.actions.sequence("pointer", pointer, {"pointerType": pointer})
        hand.pointer_move(*map(round, start)).pointer_down()
        hand.pointer_move(*map(round, end)).pointer_up().perform()

    def click_at(self, point):
        self.drag(point, point)

    def picture(self, element=None):
        png = self.driver.screenshot(element, format="binary", full=False)
        return Image.open(io.BytesIO(png)).convert("RGB")

    def downloaded(self, name):
        """Firefox makes an empty file of that name first, and replaces it when it has all."""
        path = self._downloads / name
        self.wait_for(name, lambda: path.exists() and path.stat().st_size)
        return path
