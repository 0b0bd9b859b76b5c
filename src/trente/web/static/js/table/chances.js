// The four chances on the cloth, with their stakes and prison lines.

import { emblem, pile } from "../art/counters.js";
import { animate, button, h, unseen } from "../dom.js";
import { chanceName, gain, money, t } from "../language.js";
import { recall } from "../memory.js";
import { CHANCES } from "../rules.js";
import { PACES, pace } from "./dealing.js";

const LINES_ALWAYS_DRAWN = 2;
const NUMERALS = "I II III IV V VI VII VIII IX X XI XII XIII XIV XV XVI".split(" ");
export const numeral = (depth) => NUMERALS[depth - 1];

/** Everything of one kind that the players have on a chance, each with its owner. */
const held = (table, kind, chance) =>
  table.players.flatMap((owner) => owner[kind].filter((item) => item.chance === chance).map((item) => ({ ...item, owner })));

function placed(seat, { owner, amount, insured, fate }) {
  const shared = seat.table.players.length > 1;
  return h("span.placed", { "data-fate": fate, class: owner.name === seat.player?.name ? "own" : "" },
    pile(amount, seat.table.chips, insured),
    shared && h("bdi.owner", owner.name));
}

function stakeSpoken({ owner, amount, insured }) {
  return t(insured ? "has_insured" : "has", { name: owner.name, amount: money(amount) });
}

function prisonLines(seat, chance) {
  const prisoners = held(seat.table, "prisoners", chance);
  const drawn = Math.min(seat.table.house.prison_depth, LINES_ALWAYS_DRAWN);
  const depths = NUMERALS.map((_, at) => at + 1).filter((depth) => depth <= drawn || prisoners.some((p) => p.depth === depth));
  const prisoner = (one) => h("span.prisoner",
    h("span", { "aria-hidden": "true" }, placed(seat, { ...one, amount: one.stake })),
    unseen(t("prisoner", { name: one.owner.name, stake: money(one.stake), worth: money(one.worth), depth: one.depth })));
  const line = (depth) => h("div.prison", { "data-depth": depth },
    h("span.line-name", { "aria-hidden": "true" }, `Prison ${numeral(depth)}`),
    prisoners.filter((one) => one.depth === depth).map(prisoner));
  return drawn > 0 && h("div.prisons", depths.map(line));
}

function choices(seat, chance) {
  const may = seat.player?.may;
  const offer = (action, text) => button(".small", {
    action: () => seat.act({ action, chance }),
    off: seat.dealing,
    "data-key": `${action}-${chance}`,
    "data-then": `stake-${chance}`,
  }, text, unseen(` (${chanceName(chance)})`));
  const insured = seat.player?.stakes.find((stake) => stake.chance === chance && stake.insured);
  return h("div.choices",
    insured && h("span.insured", t("insured_for", { premium: money(insured.premium) })),
    may?.insure[chance] && offer("insure", t("insure", { premium: money(may.insure[chance]) })),
    may?.half[chance] && offer("half", t("take", { worth: money(may.half[chance]) })),
    may?.move[chance] && offer("move", t("move_to", { chance: chanceName(may.move[chance]) })));
}

function chanceField(seat, chance) {
  const { table } = seat;
  const coup = seat.showsResult && !seat.dealing ? table.last_coup : null;
  const won = coup?.colour && [coup.result, coup.colour].includes(chance);
  const stakes = held(table, "stakes", chance);
  const settled = (coup?.payments ?? []).filter((payment) => payment.chance === chance && !payment.depth);
  const leaving = ({ player, paid, stake, fate }) =>
    placed(seat, { owner: { name: player }, amount: paid === "0" ? stake : paid, fate: paid === "0" ? "lost" : fate });
  // A released prisoner gains in worth but wins nothing, so a figure would mislead.
  const own = settled.filter((payment) => payment.player === seat.player?.name && !payment.from_depth && payment.gain !== "0");
  const tag = (payment) => h("span.gain", { class: payment.gain.startsWith("-") ? "loss" : "" }, gain(payment.gain));
  const key = recall("shortcuts", true) && String(CHANCES.indexOf(chance) + 1);
  const label = [t("stake_on", { amount: money(seat.chip), chance: chanceName(chance) }), ...stakes.map(stakeSpoken)];
  return h(`div.chance.${chance}`, { class: won ? "won" : "", role: "group", "aria-label": chanceName(chance) },
    h("div.box",
      button(".field-of-play", {
        action: () => seat.stake(chance),
        off: seat.dealing || !seat.player,
        "data-key": `stake-${chance}`,
        "aria-label": label.join(". "),
        "aria-describedby": `hint-${chance}`,
        "aria-keyshortcuts": key,
      },
      key && h("kbd.key-hint", key),
      h("span.name", { lang: "fr" }, chanceName(chance)),
      h("span.spot", emblem(chance),
        h("span.stakes", stakes.map((stake) => placed(seat, stake))),
        h("span.leaving", settled.map(leaving)),
        h("span.gains", own.map(tag))),
      h("span.hint", { id: `hint-${chance}` }, t(`hint.${chance}`)),
      won && h("span.ribbon", t("wins"))),
      prisonLines(seat, chance)),
    choices(seat, chance));
}

export const chanceFields = (seat) => CHANCES.map((chance) => chanceField(seat, chance));

export function layChip(chances, chance) {
  const chips = chances.querySelector(`.${chance} .stakes .own`);
  const duration = Math.min(220, PACES[pace()]);
  if (chips) animate(chips, { transform: ["translateY(46px) scale(1.15)", "none"], opacity: [0.3, 1] }, { duration, easing: "ease-out" });
}

/** Rake the lost stakes in, push what is paid towards the players, and then show what it came to. */
export function moveChips(chances) {
  const duration = Math.min(1700, PACES[pace()] * 5);
  for (const chips of chances.querySelectorAll(".leaving .placed")) {
    const away = `translateY(${chips.dataset.fate === "lost" ? -130 : 130}px)`;
    const frames = [{ opacity: 1 }, { opacity: 1, transform: "none", offset: 0.6, easing: "ease-in" }, { opacity: 0, transform: away }];
    animate(chips, frames, { duration });
  }
  for (const tag of chances.querySelectorAll(".gain")) animate(tag, { opacity: [0, 0, 0, 0, 1] }, { duration });
}
