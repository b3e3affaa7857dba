// Brings a player to the scenes that are worth a picture, in either language.

import { once } from "node:events";

export const GAMES = {
  "grid-strike": ["Grid Strike", "飞机游戏"],
  "sky-raid": ["Sky Raid", "飞机大战"],
  mines: ["Minesweeper", "扫雷"],
  link: ["Link Link", "连连看"],
  rabbit: ["Rabbit Escape", "围住兔子"],
};

/** Fills the first game's solo board with short but real runs, by guests who speak the JSON protocol. */
export async function fillBoard(server, runs = 24) {
  const run = async (index) => {
    const { token } = await server.api("/players", { body: {} });
    const room = await server.api("/rooms", { token, body: { game: "grid-strike", mode: "solo" } });
    const socket = new WebSocket(room.ws_url);
    const say = (message) => socket.send(JSON.stringify(message));
    await once(socket, "open");
    say({ type: "hello", protocol: 1, token });
    say({ type: "ready" });
    let seq = 0;
    await new Promise((done, failed) => {
      socket.onclose = () => failed(new Error("a run was cut off"));
      socket.onmessage = ({ data }) => {
        const { type, tick } = JSON.parse(data);
        if (type === "result") done();
        if (type !== "diff") return;
        const dx = Math.floor((tick + index * 17) / 90) % 2 ? 1 : -1;
        say(tick > 400 + index * 60 ? { type: "resign" } : { type: "input", seq: ++seq, input: { dx, dy: 0, fire: true } });
      };
    });
    socket.close();
  };
  await Promise.all(Array.from({ length: runs }, (_, index) => run(index)));
}

export class Tour {
  constructor(player, chinese = false) {
    this.player = player;
    this.tr = (english, translated) => (chinese ? translated : english);
  }

  click(english, chinese) {
    return this.player.click(this.tr(english, chinese));
  }

  see(english, chinese) {
    return this.player.see(this.tr(english, chinese));
  }

  modes(game) {
    const [english, chinese] = GAMES[game];
    return this.click(`${english} modes`, `${chinese}模式`);
  }

  solo(game) {
    const [english, chinese] = GAMES[game];
    return this.click(`Play ${english}`, `玩${chinese}`);
  }

  async againstBot(game) {
    await this.modes(game);
    await this.click("Versus", "对战");
    await this.click("Play with a bot", "与电脑玩");
  }

  /** Plays on for a little, and calls `shoot` in the thick of it. A shooter runs for about `ticks`. */
  async midPlay(shoot, ticks = 270) {
    const { player } = this;
    await player.room("playing");
    const { name, x, y, width, height } = await player.see(/^(field|board)$/);
    if (name === "board") {
      await player.clickAt(x + width * 0.36, y + height * 0.72);
      await player.drawn();
      return shoot();
    }
    if (player.touch) {
      const low = player.size.height - 100;
      return player.drag({ x: 200, y: low }, { x: 160, y: low - 40 }, () => player.field(({ tick }) => tick > ticks).then(shoot));
    }
    await player.hold(["Space"], async () => {
      for (let until = 30, turn = 0; until < ticks; until += 60) {
        await player.hold([turn++ % 2 ? "ArrowRight" : "ArrowLeft"], () => player.field(({ tick }) => tick > until));
      }
      await shoot();
    });
  }

  /** From wherever it is to the home screen. */
  async home() {
    const board = this.tr("Join or watch", "加入或观战");
    const ways = [["Leave the room", "离开房间"], ["Close", "关闭"], ["Cancel", "取消"], ["Leave", "离开"], ["Back", "返回"]];
    const names = [...ways.map((way) => this.tr(...way)), board];
    for (let steps = 0; steps < 10; steps++) {
      await this.player.drawn();
      await this.player.see(({ name }) => names.includes(name));
      const buttons = (await this.player.report()).things.filter(({ role }) => role === "Button");
      const way = names.find((name) => buttons.some((button) => button.name === name));
      if (way === board) return;
      if (way) await this.player.click(way);
    }
    throw new Error("found no way home");
  }
}
