// A real nginx on loopback, with the manual's own recipe for an arcade under a path.

import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { root, start } from "./programs.js";
import { until } from "./wait.js";

export async function withNginx(address, serverUrl, use) {
  const manual = await readFile(path.join(root, "docs/https.md"), "utf8");
  const recipe = manual.match(/```nginx\n(location [^`]*\/arcade\/[^`]*)```/)[1].replace("http://127.0.0.1:7878", serverUrl);
  const folder = await mkdtemp(path.join(tmpdir(), "heroboard-nginx-"));
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`).join("");
  const http = `access_log off; ${temporary} server { listen ${address}; location / { return 404; } ${recipe} }`;
  await writeFile(path.join(folder, "nginx.conf"), `daemon off; master_process off; pid pid; events {} http { ${http} }`);
  const nginx = start("nginx", ["-c", "nginx.conf", "-e", "stderr", "-p", folder], { PATH: `${process.env.PATH}:/usr/sbin` });
  try {
    await until("nginx to answer", () => nginx.check() ?? fetch(`http://${address}/`).catch(() => false));
    await use();
  } finally {
    await nginx.stop();
    await rm(folder, { recursive: true });
  }
}
