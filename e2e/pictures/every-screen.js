// A picture of every screen and every game, on a laptop and on phones, in both languages, for looking over.
// Arguments keep only the tours and the devices that they name: `node every-screen.js phone zh menus`.

import { LAPTOP, PHONE, withArcade } from "../harness/arcade.js";
import { GAMES, Tour, fillBoard } from "./scenes.js";

const SMALL = { width: 320, height: 568, touch: true };
const SIDEWAYS = { width: 640, height: 320, touch: true };

const TOURS = {
  async menus(tour, shoot) {
    await tour.see("Settings", "设置");
    await shoot("home");
    for (const game of Object.keys(GAMES)) {
      await tour.modes(game);
      if (game === "mines") await tour.click("Custom", "自定义");
      if (game === "sky-raid") await tour.click("Co-op", "合作");
      await shoot(`setup-${game}`);
      await tour.home();
    }
    await tour.click("Settings", "设置");
    await shoot("settings");
    await tour.home();
    await tour.player.click(({ name, y }) => y < 60 && !/^(Settings|Hero board|Join or watch|设置|英雄榜|加入或观战)$/.test(name));
    await shoot("account");
    await tour.click("Sign in", "登录");
    await shoot("sign-in");
    await tour.home();
    await tour.modes("rabbit");
    await tour.click("Versus", "对战");
    await tour.click("Quick match (rated)", "快速匹配（计积分）");
    await tour.see("Cancel", "取消");
    await tour.see("Easy bot", "简单电脑");
    await shoot("queue");
  },

  async board(tour, shoot) {
    await tour.click("Hero board", "英雄榜");
    await tour.player.see(/^1\. /);
    await shoot("board");
    await tour.click("Week", "周榜");
    await tour.click("Earlier", "上一期");
    await tour.see("Nobody played", "无人上榜");
    await shoot("board-past");
    await tour.click("Later", "下一期");
    await tour.player.click(/^1\. /);
    await tour.see("ALL-TIME BESTS", "历史最佳");
    await shoot("profile");
    await tour.click("Watch the replay", "观看回放");
    await tour.player.field(({ tick }) => tick > 200);
    await shoot("replay");
  },

  async solo(tour, shoot) {
    for (const game of Object.keys(GAMES)) {
      await tour.solo(game);
      if (game === "grid-strike") await tour.see("Countdown", "倒计时").then(() => shoot("countdown"));
      await tour.midPlay(() => shoot(`solo-${game}`));
      if (game === "grid-strike") {
        await tour.click("Pause", "暂停");
        await tour.see("Resume", "继续");
        await shoot("pause");
        await tour.click("End the run", "结束本局");
        await tour.player.see(tour.tr("Yes, end it", "确定结束"), ({ enabled }) => enabled);
        await shoot("question");
        await tour.click("Yes, end it", "确定结束");
        await tour.player.see(tour.tr("Play again", "再来一局"), ({ enabled }) => enabled);
        await shoot("record");
      }
      if (game === "link") await tour.click("How to play", "玩法").then(() => shoot("help"));
      await tour.home();
    }
  },

  async versus(tour, shoot) {
    for (const game of Object.keys(GAMES)) {
      await tour.againstBot(game);
      await tour.midPlay(() => shoot(`versus-${game}`));
      await tour.home();
    }
  },

  async friends(tour, shoot, arcade) {
    await tour.modes("grid-strike");
    await tour.click("Versus", "对战");
    await tour.click("Let anyone join or watch", "允许任何人加入或观战");
    await tour.click("Invite a friend", "邀请好友");
    const { value: url } = await tour.see("QR code", "二维码");
    await shoot("invite");
    const friend = await arcade.page({ url, width: 400, height: 500 });
    await friend.click("Ready");
    await shoot("lobby");
    await tour.click("Ready", "准备");
    await tour.player.room("playing");
    await friend.page.goto("about:blank");
    await tour.player.room("paused");
    await shoot("away");
    await tour.click("Give up", "认输");
    await tour.click("Yes, give up", "确定认输");
    await tour.player.see(tour.tr("Other game", "换个游戏"), ({ enabled }) => enabled);
    await shoot("defeat");
    await tour.click("Other game", "换个游戏");
    await shoot("next");

    const stranger = await arcade.page({ ...tour.device, url });
    const other = new Tour(stranger, tour.tr(false, true));
    await other.see("This room is full", "房间已满");
    await shoot("full", stranger);
    await other.home();
    await other.click("Join or watch", "加入或观战");
    await other.see("Watch", "观战");
    await shoot("rooms", stranger);
    await Promise.all([stranger.close(), friend.close()]);

    await tour.click("Close", "关闭");
    await arcade.server.stop();
    await tour.see("The server is restarting", "服务器正在重启");
    await shoot("restarting");
    await arcade.server.start();
    await tour.player.gone(tour.tr("The server is restarting", "服务器正在重启"));
  },
};

/** The entries that the arguments name, or all if they name none. */
function chosen(choices) {
  const named = Object.entries(choices).filter(([name]) => process.argv.includes(name));
  return named.length ? named : Object.entries(choices);
}

await withArcade(async (arcade) => {
  const filled = fillBoard(arcade.server);
  for (const [size, shape] of chosen({ laptop: LAPTOP, phone: PHONE, small: SMALL, sideways: SIDEWAYS })) {
    for (const [language, locale] of chosen({ en: "en-US", zh: "zh-CN" })) {
      const device = { ...shape, locale };
      const player = await arcade.page(device);
      const tour = Object.assign(new Tour(player, language === "zh"), { device });
      const shoot = async (name, subject = player) => {
        await subject.drawn();
        console.log(await arcade.picture(subject, `${size}-${language}/${name}`));
      };
      for (const [name, take] of chosen(TOURS)) {
        if (name === "board" || name === "friends") await filled;
        await take(tour, shoot, arcade);
        await tour.home();
      }
      await player.close();
    }
  }
  await filled;
});
