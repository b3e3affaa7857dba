// Loads the client with a progress bar, and does for it what only the page can.

const element = (id) => document.getElementById(id);

/** By language, the `page-` texts of the Fluent files. */
const TEXTS = JSON.parse(document.querySelector("script[data-texts]").dataset.texts);
const texts = { ...TEXTS.en, ...TEXTS[closestLanguage(savedLanguage()) ?? closestLanguage(navigator.language)] };
const tr = (key, values) => texts[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);

/** A download that brings nothing for this long is said to have failed. */
const STALL_MS = 30_000;
/** Graphics that are lost this soon after a reload will not be mended by another. */
const RELAPSE_MS = 30_000;
/** A browser says nothing when it no longer has the history entry that it is sent to. */
const TRAVEL_MS = 5_000;

const PAD_LOOK_MS = 5;

const canvas = element("arcade");
let audio;
const startAudio = () => window.AudioContext && (audio ??= new AudioContext()).resume().catch(() => {});

/** The path under which the arcade is served, such as `/arcade`. The client's addresses begin after it. */
const BASE = new URL("..", import.meta.url).pathname.slice(0, -1);
const passInAddress = () => location.hash.match(/^#pass=([0-9a-z]+)/)?.[1];
let pass = passInAddress();
try {
  // It leaves the address bar, and must outlive a reload while the server is away.
  pass ??= sessionStorage.getItem(`heroboard/pass${BASE}`) ?? undefined;
  if (pass) sessionStorage.setItem(`heroboard/pass${BASE}`, pass);
} catch {
  // The browser blocks this site's storage.
}

// Each history entry holds its trail: the addresses from the first of ours to its own. So after a reload the client
// still knows where Back leads.
const presentAddress = () => (location.pathname.slice(BASE.length) || "/") + location.search;
const presentTrail = () => [...(history.state?.trail?.slice(0, -1) ?? []), presentAddress()];
let shown = presentTrail();
// The entry that the page was opened on is ours too, and has to say so when Back comes to it.
history.replaceState({ trail: shown }, "", location.origin + location.pathname + location.search);
let jump;
/** What the client has asked of the history. `history.go` takes time, and what comes after it has to wait. */
const changes = [];
/** The timer of a `history.go` that is under way. */
let travel;

const stepsTo = ({ trail, isNew }) => trail.length - (isNew ? 1 : 0) - shown.length;

function changeHistory() {
  while (changes.length && !travel) {
    const [change] = changes;
    if (stepsTo(change) && !change.travelled) {
      change.travelled = true;
      travel = setTimeout(endTravel, TRAVEL_MS);
      return history.go(stepsTo(change));
    }
    shown = changes.shift().trail;
    try {
      history[change.isNew ? "pushState" : "replaceState"]({ trail: shown }, "", location.origin + BASE + shown.at(-1));
    } catch (error) {
      // Safari refuses changes that come too fast, which must not stop the game.
      console.warn(error);
    }
  }
}

function endTravel() {
  travel = clearTimeout(travel);
  changeHistory();
}

/** As the client chooses: the tag that shares most with the locale, and of equals the most general. */
function closestLanguage(locale) {
  const wanted = locale?.toLowerCase().split("-") ?? [];
  const shared = (tag) => tag.split("-").filter((part) => wanted.includes(part.toLowerCase())).length;
  const tags = Object.keys(TEXTS).filter((tag) => tag.split("-")[0] === wanted[0]);
  return tags.sort((a, b) => shared(b) - shared(a) || a.length - b.length)[0];
}

function savedLanguage() {
  try {
    const { language } = JSON.parse(localStorage.getItem("heroboard/settings.json"));
    return typeof language === "string" ? language : null;
  } catch {
    return null;
  }
}

function stop(message, cause) {
  element("curtain").hidden = element("retry").hidden = false;
  element("track").hidden = true;
  element("status").textContent = message;
  element("cause").textContent = cause;
  document.querySelector("dialog")?.close();
  // Taking the keyboard from the canvas also pauses a shooter.
  element("retry").focus();
}

/** Shows a `Form` of src/platform/form.rs. `reply` is given the entries as JSON, or nothing if it is closed. */
function openForm(json, closeLabel, reply) {
  const { title, owner, fields, reveal, note, action } = JSON.parse(json);
  const dialog = element("form").content.firstElementChild.cloneNode(true);
  const part = (selector) => dialog.querySelector(selector);
  const [form, revealed, problem, submit] = ["form", "[type=checkbox]", "[role=alert]", "[type=submit]"].map(part);
  const texts = { h2: title, "label span": reveal, ".note": note, "[type=submit]": action };
  for (const [selector, text] of Object.entries(texts)) part(selector).textContent = text;
  Object.assign(part("header button"), { ariaLabel: closeLabel, onclick: () => dialog.close() });

  const input = (name, rest) =>
    Object.assign(document.createElement("input"), { name, autocomplete: name, autocapitalize: "none", spellcheck: false }, rest);
  const inputs = fields.map(([name, label]) => input(name, { placeholder: label, ariaLabel: label }));
  part("label").before(...inputs);
  if (owner) part("header").append(input("username", { value: owner, hidden: true }));
  inputs.slice(0, -1).forEach((field, index) => {
    field.enterKeyHint = "next";
    field.onkeydown = (event) => {
      // An input method's Enter only ends its composition. Safari tells of that by the key code alone.
      if (event.key !== "Enter" || event.isComposing || event.keyCode === 229) return;
      event.preventDefault();
      inputs[index + 1].focus();
    };
  });
  const mask = () => {
    for (const field of inputs) field.type = field.name === "username" || revealed.checked ? "text" : "password";
  };
  revealed.onchange = mask;
  mask();

  form.onsubmit = (event) => {
    event.preventDefault();
    // A browser keeps what is submitted as plain text among its suggestions.
    revealed.checked = false;
    mask();
    submit.disabled = true;
    problem.textContent = "";
    reply(JSON.stringify(Object.fromEntries(new FormData(form))));
  };
  dialog.onclose = () => reply();
  inputs[0].autofocus = true;
  document.body.append(dialog);
  dialog.showModal();
  return {
    refuse(text, name) {
      problem.textContent = text;
      submit.disabled = false;
      form.elements[name].focus();
      form.elements[name].select();
    },
    remove() {
      dialog.onclose = form.onsubmit = null;
      dialog.remove();
      if (element("curtain").hidden) canvas.focus();
    },
  };
}

// Over plain http a browser makes only six connections to a server, for all of its tabs. So a hidden tab keeps its
// stream of events only until another tab is looked at.
const tabs = new BroadcastChannel("heroboard");
let hasGivenWay = document.hidden;
let stream;
let wakeLock;
// Only a page that came over https can do this.
const lockAwake = async () => navigator.wakeLock?.request("screen").catch(() => {});
tabs.onmessage = () => {
  if (document.hidden && !hasGivenWay) stream?.abort();
  hasGivenWay = document.hidden;
};

function comeIntoView() {
  if (document.hidden) return;
  hasGivenWay = false;
  tabs.postMessage("in view");
  // A browser lets go of the lock when the tab is hidden.
  if (wakeLock) wakeLock = lockAwake();
}
document.addEventListener("visibilitychange", comeIntoView);
comeIntoView();

/** Gives the status of an answer that is no success, and else 0. */
async function readStream(url, token, signal, hear) {
  if (hasGivenWay) await new Promise((done) => document.addEventListener("visibilitychange", done, { once: true, signal }));
  const response = await fetch(url, { headers: token ? { Authorization: `Bearer ${token}` } : {}, cache: "no-store", signal });
  if (!response.ok) return response.status;
  const reader = response.body.getReader();
  for (let part = await reader.read(); !part.done; part = await reader.read()) hear(part.value);
  return 0;
}

/** Assets are named by their content, so a page that names others is of another client. */
function versionOf(page) {
  const script = page.querySelector("script[data-wasm]");
  return script && `${script.getAttribute("src")} ${script.dataset.wasm}`;
}
let hasUpgrade = false;

let isStorageKept = false;
navigator.storage?.persisted?.().then((isKept) => (isStorageKept = isKept), () => {});

window.heroboard = {
  started() {
    element("curtain").hidden = true;
    canvas.focus();
  },

  failed(cause) {
    console.error(cause);
    const message = /webgl/i.test(cause)
      ? tr("page-needs-webgl")
      : tr("page-stopped");
    stop(message, cause);
  },

  server: () => location.origin + BASE,

  pass: () => pass,

  /** The addresses that led here, with the present one as the last. */
  trail() {
    jump = undefined;
    return presentTrail();
  },

  /** The trail of the entry that the player's Back or Forward has led to, once. */
  takeJump() {
    const taken = jump;
    jump = undefined;
    return taken;
  },

  setTrail(trail, isNew) {
    changes.push({ trail, isNew });
    changeHistory();
  },

  openForm,

  async exchange(method, url, headers, body, limitSeconds) {
    const response = await fetch(url, { method, headers, body, signal: AbortSignal.timeout(limitSeconds * 1000) });
    return [response.status, response.headers.get("retry-after"), await response.arrayBuffer()];
  },

  listen(url, token, hear) {
    const own = (stream = new AbortController());
    readStream(url, token, own.signal, (bytes) => hear(bytes)).catch(() => 0).then((status) => hear(status));
    return () => {
      hear = () => {};
      own.abort();
    };
  },

  keepAwake(isWanted) {
    if (isWanted === Boolean(wakeLock)) return;
    wakeLock?.then((lock) => lock?.release());
    wakeLock = isWanted ? lockAwake() : undefined;
  },

  // Browsers tell of a new gamepad, but not of its buttons.
  watchPads(hear) {
    let timer;
    const look = () => {
      const pads = [...(navigator.getGamepads?.() ?? [])].filter((pad) => pad?.connected);
      const bits = ({ buttons }) => buttons.slice(0, 16).reduce((bits, { pressed }, index) => bits | (pressed << index), 0);
      hear(Float32Array.from(pads.flatMap((pad) => [pad.index, pad.axes[0] ?? 0, pad.axes[1] ?? 0, bits(pad)])));
      if (pads.some(bits) && audio?.state !== "running") startAudio();
      clearTimeout(timer);
      if (pads.length) timer = setTimeout(look, PAD_LOOK_MS);
    };
    addEventListener("gamepadconnected", look);
    timer = setTimeout(look);
  },

  async lookForUpgrade(wake) {
    try {
      const response = await fetch(`${BASE}/`, { cache: "no-store", signal: AbortSignal.timeout(STALL_MS) });
      const served = versionOf(new DOMParser().parseFromString(await response.text(), "text/html"));
      hasUpgrade = Boolean(response.ok && served) && served !== versionOf(document);
    } catch {
      // The client asks again when the server is back.
    }
    wake();
  },

  hasUpgrade: () => hasUpgrade && !document.querySelector("dialog"),

  // Firefox puts the question to the player, so the client waits until there is something to lose.
  askToKeepStorage() {
    navigator.storage?.persist?.().then((isKept) => (isStorageKept = isKept), () => {});
  },

  mayLoseStorage: () => !isStorageKept,

  isFullScreen: () => (document.fullscreenEnabled ? Boolean(document.fullscreenElement) : undefined),

  setFullScreen(isWanted) {
    (isWanted ? document.documentElement.requestFullscreen() : document.exitFullscreen()).catch(() => {});
  },

  prefersReducedMotion: () => matchMedia("(prefers-reduced-motion: reduce)").matches,

  prefersTouch: () => matchMedia("(pointer: coarse)").matches,

  // Over plain http, which friends on one network use, there is no `navigator.clipboard`.
  copy(text) {
    const fill = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    const copyByCommand = () => {
      addEventListener("copy", fill, true);
      document.execCommand("copy");
      removeEventListener("copy", fill, true);
    };
    // Later, because the client is in mid-frame and listens for this event too.
    Promise.resolve().then(() => navigator.clipboard.writeText(text)).catch(copyByCommand);
  },

  // Only a page that came over https has one.
  hasShareSheet: () => "share" in navigator,

  openShareSheet(text, url) {
    const copyInstead = ({ name }) => name === "AbortError" || window.heroboard.copy(`${text} ${url}`.trim());
    navigator.share(text ? { text, url } : { url }).catch(copyInstead);
  },

  save(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes.slice()]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },

  reload() {
    hasUpgrade = false;
    location.reload();
  },

  audio: () => (audio?.state === "running" ? audio : undefined),
};

addEventListener("popstate", () => {
  // A link with a pass that is pasted over the same page does not load it again.
  if (passInAddress()) return location.reload();
  // Typing a fragment into the address bar makes an entry that is not ours.
  if (!history.state?.trail) history.replaceState({ trail: [...shown, shown.at(-1)] }, "");
  shown = presentTrail();
  if (travel && stepsTo(changes[0]) === 0) return endTravel();
  changes.length = 0;
  jump = shown;
  endTravel();
});

// eframe keeps every arrow key from the browser, whose Back and Forward these are.
addEventListener("keydown", (event) => event.altKey && /^Arrow(Left|Right)$/.test(event.key) && event.stopPropagation(), true);

// eframe goes by the active element, which stays the canvas when another window comes to the front. It would then
// never let go of the keys, whose release goes to that window.
canvas.addEventListener("blur", () => document.hasFocus() || canvas.blur());
addEventListener("focus", () => document.activeElement === document.body && canvas.focus());

// eframe cannot build its graphics a second time. A reload does, and comes back to the same seat.
canvas.addEventListener("webglcontextlost", () => {
  stop(tr("page-graphics-lost"), "");
  const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
  if (!reloaded || performance.now() > RELAPSE_MS) location.reload();
});

for (const gesture of ["pointerup", "touchend", "keydown"]) {
  addEventListener(gesture, startAudio, true);
}

// F3 would open the browser's search. F5, F11 and F12 stay the browser's.
addEventListener("keydown", (event) => /^F([1-46-9]|10)$/.test(event.key) && event.preventDefault(), true);

// While one mouse button is held, browsers report another only as a move. Chording needs its press and release.
canvas.addEventListener("pointermove", (event) => {
  if (event.pointerType !== "mouse" || event.button < 0) return;
  const held = event.buttons & [1, 4, 2, 8, 16][event.button];
  event.target.dispatchEvent(new PointerEvent(held ? "pointerdown" : "pointerup", event));
});

// A finger's press comes again with its touch. Taken by itself first, it would look like a mouse.
addEventListener("pointerdown", (event) => event.pointerType === "touch" && event.stopPropagation(), true);

async function download(url, bytes, progressed) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: HTTP ${response.status}`);
  let loaded = 0;
  const counter = new TransformStream({
    transform(chunk, output) {
      progressed();
      loaded += chunk.length;
      const percent = Math.min(100, Math.floor((loaded / bytes) * 100));
      element("bar").style.width = `${percent}%`;
      element("track").ariaValueNow = percent;
      element("status").textContent = tr("page-progress", { percent });
      output.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } });
}

document.documentElement.lang = tr("page-lang");
element("status").textContent = tr("page-loading");
element("retry").textContent = tr("page-reload");
element("retry").onclick = window.heroboard.reload;
const notLoaded = (cause) =>
  stop(tr("page-not-loaded"), cause);
let watchdog;
const progressed = () => {
  clearTimeout(watchdog);
  watchdog = setTimeout(notLoaded, STALL_MS, "");
};
try {
  progressed();
  const { bindings, wasm, bytes } = document.querySelector("script[data-wasm]").dataset;
  const [client, module] = await Promise.all([import(bindings), download(wasm, Number(bytes), progressed)]);
  await client.default({ module_or_path: module });
} catch (error) {
  notLoaded(error);
}
clearTimeout(watchdog);
