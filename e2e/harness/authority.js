// Pebble, which is Let's Encrypt's test authority, with a DNS server of its own. Both are on loopback.

import { execFileSync } from "node:child_process";
import { X509Certificate, createHash } from "node:crypto";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { freeAddress, start } from "./programs.js";
import { until } from "./wait.js";

/** A server renews after two thirds of this. */
const CERTIFICATE_SECONDS = 60;

/** Gives `use` the server's `flags`, its `plain` address, the `root` as a file, and the `pin` of the issuer's key. */
export async function withAuthority({ domain, hasRecord }, use) {
  const folder = await mkdtemp(path.join(tmpdir(), "heroboard-authority-"));
  const [certificate, privateKey, config, root] = ["own.pem", "own.key", "config.json", "root.pem"].map((name) => path.join(folder, name));
  const [listenAddress, managementListenAddress, dns, control, plain] = await Promise.all(Array.from({ length: 5 }, freeAddress));
  const extensions = ["subjectAltName=IP:127.0.0.1", "basicConstraints=critical,CA:FALSE"].flatMap((text) => ["-addext", text]);
  const made = ["-newkey", "rsa:2048", "-nodes", "-subj", "/CN=authority", "-keyout", privateKey, "-out", certificate];
  execFileSync("openssl", ["req", "-x509", ...made, ...extensions], { stdio: "ignore" });
  const settings = { listenAddress, managementListenAddress, certificate, privateKey, httpPort: Number(plain.split(":")[1]) };
  await writeFile(config, JSON.stringify({ pebble: { ...settings, certificateValidityPeriod: CERTIFICATE_SECONDS } }));

  const record = [`-defaultIPv4=${hasRecord ? "127.0.0.1" : ""}`, "-defaultIPv6="];
  const programs = [
    start("pebble-challtestsrv", ["-dns01", dns, "-management", control, "-http01=", "-https01=", "-tlsalpn01=", ...record]),
    start("pebble", ["-config", config, "-dnsserver", dns], { PEBBLE_VA_NOSLEEP: "1", PEBBLE_WFE_NONCEREJECT: "0" }),
  ];
  const retrying = ["--silent", "--fail", "--retry", "30", "--retry-connrefused", "--noproxy", "*", "--cacert", certificate];
  const download = (name) => execFileSync("curl", [...retrying, `https://${managementListenAddress}/${name}/0`]);
  try {
    await until("Pebble to listen", () => programs[1].check() ?? programs[1].stdout.includes("ACME directory available"));
    await writeFile(root, download("roots"));
    const issuer = new X509Certificate(download("intermediates")).publicKey.export({ type: "spki", format: "der" });
    const flags = ["--domain", domain, "--acme-directory", `https://${listenAddress}/dir`, "--acme-root", certificate];
    await use({ flags: [...flags, "--redirect-listen", plain], plain, root, pin: createHash("sha256").update(issuer).digest("base64") });
  } finally {
    await Promise.all(programs.map((program) => program.stop()));
    await rm(folder, { recursive: true });
  }
}
