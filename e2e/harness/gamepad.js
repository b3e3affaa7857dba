// A simulated gamepad in a page. It stands in for the browser's Gamepad API, and the client finds it as it would a real one.

const BUTTONS = { A: 0, B: 1, Select: 8, Start: 9, Up: 12, Down: 13, Left: 14, Right: 15 };

export class Gamepad {
  #player;

  static async plugInto(player) {
    const gamepad = new Gamepad();
    gamepad.#player = player;
    await gamepad.plugIn();
    return gamepad;
  }

  async plugIn() {
    await this.#player.page.evaluate(() => {
      // Its stick rests off the middle, as a worn one does.
      const pad = { index: 0, connected: true, mapping: "standard", axes: [0.15, -0.1, 0, 0], looks: 0 };
      window.pad = Object.assign(pad, { buttons: Array.from({ length: 17 }, () => ({ pressed: false })) });
      navigator.getGamepads = () => (pad.looks++, [pad.connected ? pad : null, null]);
      dispatchEvent(new Event("gamepadconnected"));
    });
  }

  pullOut = () => this.#player.page.evaluate(() => (window.pad.connected = false));

  stick = (x, y) => this.#player.page.evaluate((axes) => (window.pad.axes = axes), [x, y]);

  /** Returns once the page has looked at it. */
  set(button, pressed) {
    return this.#player.page.evaluate(async ([index, pressed]) => {
      window.pad.buttons[index].pressed = pressed;
      for (const { looks } = window.pad; looks === window.pad.looks; ) await new Promise((done) => setTimeout(done));
    }, [BUTTONS[button], pressed]);
  }

  async tap(button) {
    await this.set(button, true);
    await this.set(button, false);
    await this.#player.drawn();
  }
}
