// ARM64 Linux, emulated for one program at a time.

import { crossBuilt } from "./cross.js";

export const ARM64 = {
  name: "ARM64 Linux",
  command: (name, args) => ["qemu-aarch64", ["-L", "/usr/aarch64-linux-gnu", crossBuilt("aarch64-unknown-linux-gnu", name), ...args], {}],
  path: (file) => file,
};
