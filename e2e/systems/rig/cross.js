// Where `.ci/systems` leaves the programs that it builds for other systems.

import path from "node:path";
import { target } from "../../harness/programs.js";

export const crossBuilt = (triple, name) => path.join(target, "systems", triple, "debug", name);
