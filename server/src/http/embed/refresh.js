// It asks again, and does not listen for events, since a ban, a rename or a new day changes a board too.
const main = document.querySelector("main");
async function refresh() {
  if (document.hidden) return;
  const answer = await fetch(location.href, { signal: AbortSignal.timeout(10000) });
  // While the server is busy or away, the last rows stay.
  if (!answer.ok && answer.status !== 404) return;
  const fresh = new DOMParser().parseFromString(await answer.text(), "text/html").querySelector("main");
  if (fresh && !fresh.isEqualNode(main)) main.replaceChildren(...fresh.childNodes);
}
const wait = () => setTimeout(() => refresh().then(wait, wait), 5000);
wait();
