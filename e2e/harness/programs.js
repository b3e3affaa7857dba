// Where the built programs are, and starting and ending them.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import path from "node:path";

export const root = path.resolve(import.meta.dirname, "../..");
export const target = path.resolve(root, process.env.CARGO_TARGET_DIR ?? "target");
/** A folder of packaged programs, to play with in place of the debug build. */
export const packaged = process.env.HEROBOARD_PROGRAMS;
export const built = (name) => path.join(packaged ?? path.join(target, "debug"), name);

/** The system that our programs run on: how one is started there, and what it calls a file. Others are in `systems/rig`. */
export const NATIVE = {
  name: "this system",
  command: (name, args) => [built(name), args, {}],
  path: (file) => file,
};

/** For a program that cannot be asked which port it was given. */
export async function freeAddress() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return `127.0.0.1:${port}`;
}

/** A child whose output is kept, and which does not outlive this process. */
export function start(program, args, env = {}) {
  const pipes = args.includes("--remote-debugging-pipe") ? ["pipe", "pipe"] : [];
  const child = spawn(program, args, { cwd: packaged, env: { ...process.env, ...env }, stdio: ["ignore", "pipe", "pipe", ...pipes] });
  const running = {
    pipes: { to: child.stdio[3], from: child.stdio[4] },
    stdout: "",
    stderr: "",
    ended: false,
    /** Throws if it has ended, so that a wait on it fails at once. */
    check() {
      if (this.ended) throw new Error(`${program} ended: ${this.stderr}`);
    },
    async stop(signal = "SIGTERM") {
      if (!this.ended) await Promise.all([once(child, "close"), child.kill(signal)]);
    },
  };
  const abandon = () => child.kill("SIGKILL");
  process.on("exit", abandon);
  child.stdout.on("data", (chunk) => (running.stdout += chunk));
  child.stderr.on("data", (chunk) => (running.stderr = (running.stderr + chunk).slice(-20_000)));
  child.on("error", (error) => (running.stderr += error.message));
  child.on("close", () => {
    running.ended = true;
    process.off("exit", abandon);
  });
  return running;
}
