// Loads the client with a progress bar, and does for it what only the page can.

const element = (id) => document.getElementById(id);
const chinese = (savedLanguage() ?? navigator.language).toLowerCase().startsWith("zh");
const tr = (english, translated) => (chinese ? translated : english);

let audio;
let wentBack = false;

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
}

window.heroboard = {
  started() {
    element("curtain").hidden = true;
    element("arcade").focus();
  },

  failed(cause) {
    console.error(cause);
    const message = /webgl/i.test(cause)
      ? tr("Heroboard needs WebGL. Turn on graphics acceleration, or try another browser.", "需要 WebGL。请开启图形加速，或换一个浏览器。")
      : tr("Heroboard has stopped. Reload to return to your match.", "程序已停止。重新加载即可回到对局。");
    stop(message, cause);
  },

  // Away from the home screen there is one extra history entry, so that Back goes back a screen and not off the site.
  showPath(path, canGoBack) {
    if (wentBack) {
      wentBack = false;
      return true;
    }
    if (canGoBack && !history.state?.inside) {
      history.replaceState(null, "", "/");
      history.pushState({ inside: true }, "", path);
    } else if (location.pathname + location.search !== path) {
      history.replaceState(history.state, "", path);
    }
    return false;
  },

  prefersReducedMotion: () => matchMedia("(prefers-reduced-motion: reduce)").matches,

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

  save(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes.slice()]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },

  reload: () => location.reload(),

  audio: () => (audio?.state === "running" ? audio : undefined),
};

addEventListener("popstate", () => (wentBack = !history.state?.inside));

for (const gesture of ["pointerup", "touchend", "keydown"]) {
  addEventListener(gesture, () => window.AudioContext && (audio ??= new AudioContext()).resume().catch(() => {}), true);
}

// F3 would open the browser's search. F5, F11 and F12 stay the browser's.
addEventListener("keydown", (event) => /^F([1-46-9]|10)$/.test(event.key) && event.preventDefault(), true);

// While one mouse button is held, browsers report another only as a move. Chording needs its press and release.
element("arcade").addEventListener("pointermove", (event) => {
  if (event.pointerType !== "mouse" || event.button < 0) return;
  const held = event.buttons & [1, 4, 2, 8, 16][event.button];
  event.target.dispatchEvent(new PointerEvent(held ? "pointerdown" : "pointerup", event));
});

// A finger's press comes again with its touch. Taken by itself first, it would look like a mouse.
addEventListener("pointerdown", (event) => event.pointerType === "touch" && event.stopPropagation(), true);

async function download(url, bytes) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: HTTP ${response.status}`);
  let loaded = 0;
  const counter = new TransformStream({
    transform(chunk, output) {
      loaded += chunk.length;
      const percent = Math.min(100, Math.floor((loaded / bytes) * 100));
      element("bar").style.width = `${percent}%`;
      element("track").ariaValueNow = percent;
      element("status").textContent = tr(`Loading… ${percent}%`, `正在加载… ${percent}%`);
      output.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } });
}

document.documentElement.lang = tr("en", "zh-Hans");
element("status").textContent = tr("Loading…", "正在加载…");
element("retry").textContent = tr("Reload", "重新加载");
element("retry").onclick = window.heroboard.reload;
try {
  const { bindings, wasm, bytes } = document.querySelector("script[data-wasm]").dataset;
  const [client, module] = await Promise.all([import(bindings), download(wasm, Number(bytes))]);
  await client.default({ module_or_path: module });
} catch (error) {
  stop(tr("Heroboard could not be loaded. Check your connection, and reload.", "加载失败。请检查网络后重新加载。"), error);
}
