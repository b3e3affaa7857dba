// Runs inside each page. It keeps what the client reports of its canvas, and reports a form of the page's own alike.

export function watch() {
  let drawn = '{"frame": -1, "things": []}';
  // A form answers a click or a key without a frame of the canvas.
  let formInputs = 0;
  let uncaught;
  addEventListener("error", ({ message }) => (uncaught ??= message));
  addEventListener("unhandledrejection", ({ reason }) => (uncaught ??= String(reason)));
  window.heroboardProbe = (report) => (drawn = report);
  for (const type of ["click", "keydown"]) {
    addEventListener(type, ({ target }) => (formInputs += target.closest?.("dialog") ? 1 : 0), true);
  }

  const thing = (element) => {
    const roles = { button: "Button", submit: "Button", checkbox: "Switch", text: "TextInput", password: "PasswordInput" };
    const { x, y, width, height } = element.getBoundingClientRect();
    return {
      name: element.ariaLabel ?? (element.labels?.[0] ?? element).textContent,
      role: roles[element.type] ?? "Label",
      value: element.value,
      enabled: !element.disabled,
      selected: Boolean(element.checked),
      focused: element === document.activeElement,
      ...{ x, y, width, height },
    };
  };

  window.heroboardReport = () => {
    const report = JSON.parse(drawn);
    const parts = document.querySelector("dialog[open]")?.querySelectorAll("h2, p, button, input:not([hidden])");
    return { ...report, uncaught, frame: report.frame + formInputs, things: parts ? [...parts].map(thing) : report.things };
  };
}
