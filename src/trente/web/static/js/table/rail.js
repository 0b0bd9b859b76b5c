// The table's edges: the bank and the shoe at its head; purses, chips and the deal on its rail.

import { downloadLink } from "../api.js";
import { cardBack } from "../art/cards.js";
import { chip } from "../art/counters.js";
import { button, h, select, unseen } from "../dom.js";
import { gain, money, named, t } from "../language.js";
import { recall, remember } from "../memory.js";
import { limitsOf } from "../rules.js";
import { offerOtherChip, offerSeat, offerToLeave } from "./ceremonies.js";
import { PACES, pace } from "./dealing.js";

export function headOf({ table: { bank, house, shoe } }) {
  const broken = bank.times_broken > 0 && ` · ${t("bank.times", { times: bank.times_broken })}`;
  return [
    h("p.bank", h("small", t(bank.cash ? "bank" : "bank.take"), broken), h("b", bank.cash ? money(bank.cash) : gain(bank.take))),
    h("p.house", h("b", named("house", house.name)),
      shoe.arranged ? h("small.arranged", t("arranged")) : h("small", limitsOf(house))),
    h("div.stock",
      h("p", h("small", t("shoe", shoe)), h("b", t("cards_left", shoe))),
      h("span.shoe", cardBack(), cardBack(), cardBack())),
  ];
}

function radio(selector, group, value, checked, choose, ...label) {
  const input = h("input.unseen", { type: "radio", name: group, checked, onchange: choose, "data-key": `${group}-${value}` });
  return h(`label${selector}`, input, label);
}

function plaque(seat, player) {
  function choose() {
    seat.name = player.name;
    remember("player", player.name);
    seat.draw();
  }
  return radio(".plaque", "player", player.name, player === seat.player, choose,
    h("bdi.who", player.name),
    h("span.sums", unseen(t("purse")), h("b.purse", money(player.purse)),
      player.net !== "0" && h("small", { class: player.net.startsWith("-") ? "bad" : "good" }, gain(player.net))));
}

function rack(seat) {
  const { chips } = seat.table;
  const choose = (amount) => () => {
    seat.chip = amount;
    seat.draw();
  };
  const one = (amount) => radio(".in-rack", "chip", amount, amount === seat.chip, choose(amount), chip(amount, chips), unseen(money(amount)));
  return h("div.rack", { role: "radiogroup", "aria-label": t("chips") },
    [...new Set([...chips, seat.chip])].map(one),
    button(".other", { action: () => offerOtherChip(seat), "data-key": "other", "aria-label": t("other_chip"), title: t("other_chip") }, "…"));
}

export function railOf(seat) {
  const { player, dealing } = seat;
  const seated = seat.table.players.filter((one) => one.seated);
  const act = (action) => button("", { action: () => seat.act({ action }), off: dealing || !player?.may[action], "data-key": action }, t(action));
  const crowding = ["", "", "several"][seated.length] ?? "several crowd";
  const deal = () => (dealing ? dealing.abort() : seat.act({ action: "deal" }));
  return [
    h("div.plaques", { role: seated.length > 0 && "radiogroup", "aria-label": seated.length > 0 && t("players"), class: crowding },
      seated.map((one) => plaque(seat, one)),
      !player && button("", { action: () => offerSeat(seat), "data-key": "sit" }, t("sit"))),
    rack(seat),
    h("div.moves", act("undo"), act("repeat")),
    button(".gold.deal", { action: deal, "data-key": "deal" }, t(dealing ? "hurry" : "deal")),
  ];
}

export function tableOptions(seat) {
  const { table, player } = seat;
  const plain = (key, action) => button(".plain", { action, off: seat.dealing, "data-key": key }, t(key));
  const paces = Object.keys(PACES).map((name) => [name, t(`pace.${name}`)]);
  function onchange(event) {
    remember("shortcuts", event.target.checked);
    seat.draw();
  }
  return [
    h("label", t("pace"), select({ onchange: (event) => remember("pace", event.target.value), "data-key": "pace" }, paces, pace())),
    h("label.shortcuts", { title: t("shortcuts.hint") },
      h("input", { type: "checkbox", checked: recall("shortcuts", true), onchange, "data-key": "shortcuts" }), t("shortcuts")),
    !seat.lesson?.wants && [
      plain("add_player", () => offerSeat(seat)),
      player?.may.reserve_cut && plain("reserve_cut", () => seat.act({ action: "reserve_cut" })),
      table.shoe.cutter && h("span.note", t("cut_reserved", { name: table.shoe.cutter })),
      player && plain("leave", () => offerToLeave(seat)),
    ],
    h("a", { href: downloadLink(table.id), download: true, "data-key": "download" }, t("download_game")),
  ];
}
