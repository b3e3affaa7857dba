// The client's texts, as patterns that find them on the screen.

import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { root } from "../harness/programs.js";

const FOLDER = path.join(root, "client/texts");
/** English with accents, and its vowels drawn out. */
export const PSEUDO = "en-XA";
export const LANGUAGES = [...readdirSync(FOLDER).map((file) => path.basename(file, ".ftl")), PSEUDO];

const ACCENTED = { a: "å+", e: "é+", i: "î+", o: "ö+", u: "ü+", y: "ý", c: "ç", n: "ñ" };

/** Gives a function from a key and its arguments, which are patterns too, to a pattern. It knows no plurals. */
export function textsOf(language) {
  const file = readFileSync(path.join(FOLDER, `${language === PSEUDO ? "en" : language}.ftl`), "utf8");
  const texts = new Map([...file.matchAll(/^([\w-]+) = (.+)$/gm)].map(([, key, text]) => [key, text]));
  const spell = (words) => {
    const plain = words.replace(/[.*+?^$()|[\]\\]/g, "\\$&");
    return language === PSEUDO ? plain.replace(/[aeiouycn]/gi, (letter) => ACCENTED[letter.toLowerCase()]) : plain;
  };
  return (key, values = {}) => {
    if (!texts.has(key)) throw new Error(`there is no text ${key} in ${language}`);
    const parts = texts.get(key).split(/\{ \$(\w+) \}/);
    const source = parts.map((part, index) => (index % 2 ? values[part].source.slice(1, -1) : spell(part)));
    // Headings are shown in capitals.
    return new RegExp(`^${source.join("")}$`, "i");
  };
}
